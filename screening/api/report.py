from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.finishing.report import MAX_REASON_LENGTH, MAX_REPORTS, fill_in
from screening.api.base import LeadView
from screening.api.files import FIGURE_TYPES, FileView, attachment, figure_file
from screening.formats.document import with_diagram
from screening.formats.writers.word import DOCX, write_docx
from screening.models.projects import Membership
from screening.queries.finishing.methods import methods_paragraph
from screening.queries.finishing.report import BoxRecords, flow, full_text, report
from screening.queries.lookups.retractions import retracted_in_review
from screening.rules.figures.flow_diagram import draw_flow
from screening.rules.prisma import Place

_DIAGRAM_TYPES = FIGURE_TYPES | {"docx": DOCX}


def _count(help_text: str = "") -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=0, max_value=MAX_REPORTS, allow_null=True, required=False, help_text=help_text
    )


class PrismaTallySerializer(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_REASON_LENGTH)
    count = serializers.IntegerField(min_value=0, max_value=MAX_REPORTS)


class ColumnBoxesSerializer(serializers.Serializer):
    not_retrieved = _count()
    assessed = _count()
    excluded = PrismaTallySerializer(many=True, required=False, help_text="Reports excluded, by reason.")


class IncludedBoxesSerializer(serializers.Serializer):
    reports_included = _count("From both columns. In an update, the new ones.")
    studies_included = _count("In an update, those that the previous version did not have.")
    earlier_studies = _count("Included in the previous version.")
    earlier_reports = _count("The reports of those studies.")


class FullTextSerializer(ColumnBoxesSerializer, IncludedBoxesSerializer):
    other_not_retrieved = _count("In the column for other methods, as are the next two.")
    other_assessed = _count()
    other_excluded = PrismaTallySerializer(many=True, required=False)


class PrismaColumnSerializer(ColumnBoxesSerializer):
    sources = PrismaTallySerializer(many=True)
    identified = serializers.IntegerField()
    duplicates = serializers.IntegerField()
    ineligible_by_machine = serializers.IntegerField(help_text="Excluded by the committee, before screening.")
    removed_for_other_reasons = serializers.IntegerField()
    not_screened = serializers.IntegerField()
    screened = serializers.IntegerField()
    excluded_by_people = serializers.IntegerField()
    excluded_by_machine = serializers.IntegerField(help_text="Among the screened.")
    unsettled = serializers.IntegerField()
    sought = serializers.IntegerField()
    sought_again = serializers.IntegerField(help_text="Of those sought, records of the previous version.")
    undecided = serializers.IntegerField(help_text="Full texts that await a vote. Not among the assessed.")
    in_conflict = serializers.IntegerField(
        help_text="Full texts that await a ruling. Not among the assessed."
    )
    awaiting_classification = serializers.IntegerField(help_text="Among the assessed.")
    ongoing = serializers.IntegerField(help_text="Among the assessed.")


class OpenPointSerializer(serializers.Serializer):
    text = serializers.CharField()
    place = serializers.ChoiceField([place.value for place in Place], help_text="Where it is mended.")


class FlowSerializer(PrismaColumnSerializer, IncludedBoxesSerializer):
    """The column for databases and registers, and the rest of the diagram."""

    databases = PrismaTallySerializer(many=True, help_text="Among the sources.")
    registers = PrismaTallySerializer(many=True, help_text="Among the sources.")
    other_methods = PrismaColumnSerializer(allow_null=True)
    from_decisions = serializers.BooleanField(
        help_text="Whether the full-text boxes are counted from the decisions. If not, they are as typed."
    )
    has_previous_version = serializers.BooleanField(help_text="Whether the diagram is that of an update.")
    studies_dropped = serializers.IntegerField(help_text="The previous version's, no longer counted.")
    reports_dropped = serializers.IntegerField()
    total_studies = serializers.IntegerField(allow_null=True)
    total_reports = serializers.IntegerField(allow_null=True)
    problems = serializers.ListField(child=serializers.CharField(), help_text="Empty when ready to publish.")
    open_points = OpenPointSerializer(many=True, help_text="The problems, each with its place.")


class PrismaNumberSerializer(serializers.Serializer):
    box = serializers.CharField(source="item.key", help_text="For `report/records/?box=`.")
    section = serializers.CharField()
    wording = serializers.CharField(source="item.label")
    count = serializers.IntegerField(source="item.number", allow_null=True)
    listed = serializers.IntegerField(help_text="How many records its list has.")
    note = serializers.CharField(help_text="Where the count comes from, if not from the list alone.")


class ReviewReportSerializer(serializers.Serializer):
    flow = FlowSerializer()
    numbers = PrismaNumberSerializer(many=True, help_text="Every number that the diagram shows.")
    typed = FullTextSerializer(help_text="The counts as they were typed, whether `flow` uses them or not.")
    methods = serializers.CharField()
    retracted = serializers.ListField(
        child=serializers.IntegerField(), help_text="The included reports that are."
    )


class BoxQuerySerializer(serializers.Serializer):
    box = serializers.CharField(
        default="identified", trim_whitespace=False, help_text="One of the report's `numbers`."
    )


class BoxRecordSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="citation.pk", help_text="The citation's.")
    title = serializers.CharField(source="citation.title")
    authors = serializers.ListField(source="citation.authors", child=serializers.CharField())
    year = serializers.IntegerField(source="citation.year", allow_null=True)
    doi = serializers.CharField(source="citation.doi")
    pmid = serializers.CharField(source="citation.pmid")
    imported_from = serializers.CharField(source="citation.batch.source")
    duplicate_of = serializers.IntegerField(source="citation.duplicate_of_id", allow_null=True)
    study = serializers.CharField(help_text="In a box of studies, the name of the one that it stands for.")


class DiagramQuerySerializer(serializers.Serializer):
    type = serializers.ChoiceField(list(_DIAGRAM_TYPES), default="svg")


def reported(lead: Membership) -> Response:
    counted = report(lead)
    parts = {"flow": counted.flow, "numbers": counted.numbers, "typed": full_text(lead.project)}
    retracted = [citation.pk for citation in retracted_in_review(lead)]
    return Response(
        ReviewReportSerializer(parts | {"methods": methods_paragraph(lead), "retracted": retracted}).data
    )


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


class Records(LeadView):
    @extend_schema(
        summary="List the records behind a number of the diagram",
        parameters=[BoxQuerySerializer],
        responses=BoxRecordSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        number = report(self.member).number(self.validated_query(BoxQuerySerializer)["box"])
        return self.page(BoxRecords(self.member, number.box), BoxRecordSerializer)


class Prisma(FileView, LeadView):
    @extend_schema(
        summary="The PRISMA 2020 flow diagram",
        parameters=[DiagramQuerySerializer],
        responses={(200, media_type): OpenApiTypes.BINARY for media_type in _DIAGRAM_TYPES.values()},
    )
    def get(self, request: Request) -> HttpResponse:
        file_type = self.validated_query(DiagramQuerySerializer)["type"]
        if file_type == "docx":
            document = with_diagram(self.member.project.name, flow(self.member))
            return attachment(write_docx(document), "prisma.docx", DOCX)
        return figure_file(draw_flow(flow(self.member)), "prisma", file_type)


urlpatterns = [
    path("projects/<int:project_id>/report/", Report.as_view(), name="report"),
    path("projects/<int:project_id>/report/records/", Records.as_view(), name="report_records"),
    path("projects/<int:project_id>/report/prisma/", Prisma.as_view(), name="prisma"),
]
