"""Taking the next citation, and deciding it."""

from math import isfinite

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening import access
from screening.actions import allocation, decisions
from screening.api.base import ProjectView
from screening.models.citations import Citation
from screening.models.decisions import LABEL_CHOICES, Decision
from screening.models.projects import ExclusionReason, Role


class CitationSerializer(serializers.ModelSerializer):
    """The bibliographic record alone, which any member may see."""

    authors = serializers.ListField(child=serializers.CharField())
    keywords = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = Citation
        fields = [
            "id",
            "source_id",
            "title",
            "abstract",
            "authors",
            "keywords",
            "journal",
            "year",
            "doi",
            "pmid",
        ]


class RequestIdSerializer(serializers.Serializer):
    request_id = serializers.UUIDField(
        required=False, help_text="Any UUID of your own. A request that repeats one changes nothing."
    )


class VoteSerializer(RequestIdSerializer):
    label = serializers.ChoiceField(LABEL_CHOICES)  # type: ignore[assignment]
    reason = serializers.PrimaryKeyRelatedField(
        queryset=ExclusionReason.objects.all(),
        pk_field=serializers.IntegerField(min_value=1, max_value=2**63 - 1),
        required=False,
        allow_null=True,
    )
    note = serializers.CharField(required=False, allow_blank=True, max_length=10_000)
    seconds = serializers.FloatField(
        required=False, min_value=0, help_text="Default: the time since it was served."
    )

    def validate_seconds(self, seconds: float) -> float:
        if not isfinite(seconds):
            raise serializers.ValidationError("A valid number is required.")
        return seconds


class DecisionSerializer(serializers.ModelSerializer):
    class Meta:
        model = Decision
        fields = ["id", "citation", "label", "reason", "note", "seconds", "created_at"]


class Next(ProjectView):
    role_to_write = Role.REVIEWER

    @extend_schema(
        summary="Your next citation, the same until you decide it",
        request=None,
        responses={200: CitationSerializer, 204: None},
    )
    def post(self, request: Request) -> Response:
        served = allocation.serve(self.member)
        return Response(CitationSerializer(served[0]).data) if served else Response(status=204)


class OwnDecision(ProjectView):
    role_to_write = Role.REVIEWER

    @extend_schema(summary="Decide a citation", request=VoteSerializer, responses=DecisionSerializer)
    def put(self, request: Request, citation_id: int) -> Response:
        citation = access.citation(self.member, citation_id)
        vote = decisions.decide(self.member, citation, **self.validated(VoteSerializer))
        return Response(DecisionSerializer(vote).data)

    @extend_schema(summary="Undo your decision", parameters=[RequestIdSerializer], responses={204: None})
    def delete(self, request: Request, citation_id: int) -> Response:
        citation = access.citation(self.member, citation_id)
        decisions.undo(self.member, citation, **self.validated_query(RequestIdSerializer))
        return Response(status=204)


urlpatterns = [
    path("projects/<int:project_id>/next/", Next.as_view(), name="next"),
    path(
        "projects/<int:project_id>/citations/<int:citation_id>/decision/",
        OwnDecision.as_view(),
        name="decision",
    ),
]
