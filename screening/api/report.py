from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.finishing.report import MAX_REASON_LENGTH, MAX_REPORTS, fill_in
from screening.api.base import LeadView
from screening.api.files import FIGURE_TYPES, FileView, figure_file
from screening.models.projects import Membership
from screening.queries.finishing.methods import methods_paragraph
from screening.queries.finishing.report import flow, full_text
from screening.rules.figures.flow_diagram import draw_flow


def _count() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=MAX_REPORTS, allow_null=True, required=False)


class PrismaTallySerializer(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_REASON_LENGTH)
    count = serializers.IntegerField(min_value=0, max_value=MAX_REPORTS)


class FullTextSerializer(serializers.Serializer):
    not_retrieved = _count()
    assessed = _count()
    excluded = PrismaTallySerializer(many=True, required=False, help_text="Reports excluded, by reason.")
    reports_included = _count()
    studies_included = _count()
    earlier_studies = _count()


class FlowSerializer(FullTextSerializer):
    sources = PrismaTallySerializer(many=True)
    identified = serializers.IntegerField()
    duplicates = serializers.IntegerField()
    not_screened = serializers.IntegerField()
    screened = serializers.IntegerField()
    excluded_by_people = serializers.IntegerField()
    excluded_by_machine = serializers.IntegerField()
    unsettled = serializers.IntegerField()
    sought = serializers.IntegerField()
    from_decisions = serializers.BooleanField(
        help_text="Whether the full-text boxes are counted from the decisions. If not, they are as typed."
    )
    sought_again = serializers.IntegerField(help_text="Of those sought, records from an earlier review.")
    undecided = serializers.IntegerField(help_text="Full texts that await a vote. Not among the assessed.")
    in_conflict = serializers.IntegerField(
        help_text="Full texts that await a ruling. Not among the assessed."
    )
    awaiting_classification = serializers.IntegerField(help_text="Among the assessed.")
    ongoing = serializers.IntegerField(help_text="Among the assessed.")
    problems = serializers.ListField(child=serializers.CharField(), help_text="Empty when all adds up.")


class ReviewReportSerializer(serializers.Serializer):
    flow = FlowSerializer()
    typed = FullTextSerializer(help_text="The counts as they were typed, whether `flow` uses them or not.")
    methods = serializers.CharField()


class DiagramQuerySerializer(serializers.Serializer):
    type = serializers.ChoiceField(list(FIGURE_TYPES), default="svg")


def reported(lead: Membership) -> Response:
    report = {"flow": flow(lead), "typed": full_text(lead.project), "methods": methods_paragraph(lead)}
    return Response(ReviewReportSerializer(report).data)


class Report(LeadView):
    @extend_schema(summary="The PRISMA counts and the methods paragraph", responses=ReviewReportSerializer)
    def get(self, request: Request) -> Response:
        return reported(self.member)

    @extend_schema(
        summary="Fill in full-text boxes", request=FullTextSerializer, responses=ReviewReportSerializer
    )
    def patch(self, request: Request) -> Response:
        fill_in(self.member, **self.validated(FullTextSerializer))
        return reported(self.member)


class Prisma(FileView, LeadView):
    @extend_schema(
        summary="The PRISMA 2020 flow diagram",
        parameters=[DiagramQuerySerializer],
        responses={(200, media_type): OpenApiTypes.BINARY for media_type in FIGURE_TYPES.values()},
    )
    def get(self, request: Request) -> HttpResponse:
        file_type = self.validated_query(DiagramQuerySerializer)["type"]
        return figure_file(draw_flow(flow(self.member)), "prisma", file_type)


urlpatterns = [
    path("projects/<int:project_id>/report/", Report.as_view(), name="report"),
    path("projects/<int:project_id>/report/prisma/", Prisma.as_view(), name="prisma"),
]
