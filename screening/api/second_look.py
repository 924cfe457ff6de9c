"""The second look at exclusions. A colleague's comes through `next/`, like any other citation."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening import access
from screening.actions.abstracts import second_looks as actions
from screening.api.base import LeadView, ProjectView
from screening.api.screening import CitationSerializer, DecisionSerializer
from screening.models.decisions import LABEL_CHOICES
from screening.models.projects import Role
from screening.queries.abstracts import second_looks


class SecondLookFindingsSerializer(serializers.Serializer):
    looked_at = serializers.IntegerField()
    by_colleague = serializers.IntegerField()
    by_same_reviewer = serializers.IntegerField()
    questioned = serializers.IntegerField(help_text="The second vote was relevant or maybe.")
    mistakes = serializers.IntegerField(help_text="Those of them that are relevant now.")
    unsettled = serializers.IntegerField()


class SecondLookSerializer(serializers.Serializer):
    state = serializers.CharField(help_text=f"One of {', '.join(second_looks.State)}.")
    answer = serializers.CharField()
    sentence = serializers.CharField()
    due = serializers.IntegerField()
    excluded_once = serializers.IntegerField(help_text="By one vote, with no second look so far.")
    findings = SecondLookFindingsSerializer()


class ReadingAgainSerializer(serializers.Serializer):
    label = serializers.ChoiceField(LABEL_CHOICES)  # type: ignore[assignment]


class Status(LeadView):
    @extend_schema(summary="What the second look found, and whether to go on", responses=SecondLookSerializer)
    def get(self, request: Request) -> Response:
        return Response(SecondLookSerializer(second_looks.second_look(self.member)).data)


class NextOwn(ProjectView):
    role_to_write = Role.REVIEWER

    @extend_schema(
        summary="Your next exclusion to read again, if you screen alone",
        request=None,
        responses={200: CitationSerializer, 204: None},
    )
    def post(self, request: Request) -> Response:
        if first := second_looks.for_oneself(self.member).select_related("citation").first():
            return Response(CitationSerializer(first.citation).data)
        actions.hurry(self.member.project)
        return Response(status=204)


class Own(ProjectView):
    role_to_write = Role.REVIEWER

    @extend_schema(
        summary="Decide your own exclusion again",
        request=ReadingAgainSerializer,
        responses=DecisionSerializer,
    )
    def put(self, request: Request, citation_id: int) -> Response:
        citation = access.citation(self.member, citation_id)
        vote = actions.read_again(self.member, citation, **self.validated(ReadingAgainSerializer))
        return Response(DecisionSerializer(vote).data)

    @extend_schema(summary="Undo your second look at your own exclusion", responses={204: None})
    def delete(self, request: Request, citation_id: int) -> Response:
        actions.undo_reading(self.member, access.citation(self.member, citation_id))
        return Response(status=204)


urlpatterns = [
    path("projects/<int:project_id>/second-look/", Status.as_view(), name="second_look"),
    path("projects/<int:project_id>/second-look/next/", NextOwn.as_view(), name="next_second_look"),
    path(
        "projects/<int:project_id>/citations/<int:citation_id>/second-look/",
        Own.as_view(),
        name="own_second_look",
    ),
]
