"""Finding citations, and reading one."""

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening import access
from screening.actions.citations import search
from screening.api.base import ProjectView
from screening.api.screening import CitationSerializer, DecisionSerializer
from screening.api.tags import TagSerializer
from screening.queries.citations.citation_filter import CitationFilterSerializer
from screening.queries.citations.history import history
from screening.queries.citations.listing import SORTS, Listing, row
from screening.rules.consensus import Status


class ProbabilitySerializer(serializers.Serializer):
    value = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()


class CitationRowSerializer(serializers.Serializer):
    citation = CitationSerializer()
    duplicate_of = serializers.IntegerField(source="citation.duplicate_of_id", allow_null=True)
    vote = DecisionSerializer(allow_null=True, help_text="Your own.")
    tags = TagSerializer(many=True)
    status = serializers.CharField(allow_null=True, help_text=f"{', '.join(Status)}; null when blind.")
    probability = ProbabilitySerializer(allow_null=True, help_text="Null when blind, or not worked out yet.")
    withheld = serializers.BooleanField(help_text="You are a blind lead: others' work shows once you vote.")


class HappeningSerializer(serializers.Serializer):
    at = serializers.DateTimeField()
    who = serializers.CharField()
    action = serializers.CharField(source="what")
    label = serializers.CharField()  # type: ignore[assignment]
    reason = serializers.CharField(help_text="In words.")
    note = serializers.CharField()
    current = serializers.BooleanField(help_text="True of a decision that still counts.")
    quotation = serializers.CharField(help_text="A full text's passage, with its page.")
    on_earlier_pdf = serializers.BooleanField(help_text="The PDF has been replaced or removed since.")


class Citations(ProjectView):
    @extend_schema(
        summary="List and search citations",
        description="A search is refused while the index is catching up, rather than answered in part.",
        parameters=[CitationFilterSerializer, OpenApiParameter("sort", str, enum=list(SORTS))],
        responses=CitationRowSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        if request.query_params.get("q"):
            search.catch_up(self.member.project)
        return self.page(Listing(self.member, request.query_params), CitationRowSerializer)


class OneCitation(ProjectView):
    @extend_schema(summary="A citation, and where it stands", responses=CitationRowSerializer)
    def get(self, request: Request, citation_id: int) -> Response:
        return Response(
            CitationRowSerializer(row(self.member, access.citation(self.member, citation_id))).data
        )


class History(ProjectView):
    @extend_schema(summary="List what has happened to a citation", responses=HappeningSerializer(many=True))
    def get(self, request: Request, citation_id: int) -> Response:
        return self.page(history(self.member, access.citation(self.member, citation_id)), HappeningSerializer)


urlpatterns = [
    path("projects/<int:project_id>/citations/", Citations.as_view(), name="citations"),
    path("projects/<int:project_id>/citations/<int:citation_id>/", OneCitation.as_view(), name="citation"),
    path("projects/<int:project_id>/citations/<int:citation_id>/history/", History.as_view(), name="history"),
]
