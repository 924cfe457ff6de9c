"""Studies. Each is reached through any of its reports, since a report alone is a study too."""

from django.http import Http404, StreamingHttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening import access
from screening.actions.full_text.studies import judge_suggestion, link, rename, unlink
from screening.api.base import LeadView
from screening.api.export import download
from screening.api.files import FileView
from screening.api.serializers import WholeSerializer
from screening.formats import EXPORTS
from screening.ids import IdField
from screening.models.full_texts import MAX_STUDY_NAME_LENGTH, FullTextStatus
from screening.models.projects import Membership
from screening.queries.full_text.extraction import excluded_reports, included_pdfs, included_studies
from screening.queries.full_text.studies import status_of, studies, study_of
from screening.queries.full_text.suggested_links import suggested_links

LISTS = {"included": included_studies, "excluded": excluded_reports}
LIST_TYPES = ["csv", "xlsx", "ris"]


class StudyReportSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="pk", help_text="The citation's.")
    title = serializers.CharField(source="citation.title")
    status = serializers.SerializerMethodField()

    def get_status(self, report: FullTextStatus) -> str:
        return status_of(report)


class StudySerializer(serializers.Serializer):
    name = serializers.CharField()
    included = serializers.BooleanField(source="is_included", help_text="Whether any of its reports is.")
    reports = StudyReportSerializer(many=True)


class LinkSerializer(serializers.Serializer):
    reports = serializers.ListField(child=IdField(), help_text="The ids of two or more full texts.")


class StudyNameSerializer(WholeSerializer):
    name = serializers.CharField(
        max_length=MAX_STUDY_NAME_LENGTH, allow_blank=True, help_text="Empty for the proposed name."
    )


class SuggestedLinkSerializer(serializers.Serializer):
    first = StudyReportSerializer()
    second = StudyReportSerializer()
    evidence = serializers.ListField(child=serializers.CharField())
    dismissed = serializers.BooleanField()


class DismissalSerializer(WholeSerializer):
    first = IdField()
    second = IdField()
    dismissed = serializers.BooleanField(help_text="True for different studies; false asks again.")


class ReportListSerializer(serializers.Serializer):
    type = serializers.ChoiceField(LIST_TYPES, default="csv")
    list = serializers.ChoiceField([*LISTS], default="included")


def _shown(lead: Membership, citation_id: int) -> Response:
    if not (study := study_of(lead, citation_id)):
        raise Http404("No such full text.")
    return Response(StudySerializer(study).data)


class Studies(LeadView):
    @extend_schema(summary="List the studies", responses=StudySerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(studies(self.member), StudySerializer)

    @extend_schema(summary="Link reports into one study", request=LinkSerializer, responses=StudySerializer)
    def post(self, request: Request) -> Response:
        reports = self.validated(LinkSerializer)["reports"]
        link(self.member, reports)
        return _shown(self.member, reports[0])


class StudyOfReport(LeadView):
    @extend_schema(summary="A full text's study", responses=StudySerializer)
    def get(self, request: Request, full_text_id: int) -> Response:
        return _shown(self.member, full_text_id)

    @extend_schema(summary="Name a study", request=StudyNameSerializer, responses=StudySerializer)
    def put(self, request: Request, full_text_id: int) -> Response:
        citation_id = access.full_text(self.member, full_text_id).pk
        rename(self.member, citation_id, self.validated(StudyNameSerializer)["name"])
        return _shown(self.member, citation_id)

    @extend_schema(summary="Take a report out of its study", responses={204: None})
    def delete(self, request: Request, full_text_id: int) -> Response:
        unlink(self.member, access.full_text(self.member, full_text_id).pk)
        return Response(status=204)


class SuggestedLinks(LeadView):
    @extend_schema(
        summary="List reports that may be of one study", responses=SuggestedLinkSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        return self.page(suggested_links(self.member.project, studies(self.member)), SuggestedLinkSerializer)

    @extend_schema(summary="Dismiss a suggested link", request=DismissalSerializer, responses={204: None})
    def put(self, request: Request) -> Response:
        judge_suggestion(self.member, **self.validated(DismissalSerializer))
        return Response(status=204)


class ReportListFile(FileView, LeadView):
    @extend_schema(
        summary="Export the included studies or the excluded reports",
        parameters=[ReportListSerializer],
        responses={
            (200, EXPORTS[name].content_type.partition(";")[0]): OpenApiTypes.BINARY for name in LIST_TYPES
        },
    )
    def get(self, request: Request) -> StreamingHttpResponse:
        asked = self.validated_query(ReportListSerializer)
        kind = EXPORTS[asked["type"]]
        content = kind.write(*LISTS[asked["list"]](self.member))
        return download(self.member.project, content, kind.extension, kind.content_type, asked["list"])


class IncludedPdfs(FileView, LeadView):
    @extend_schema(
        summary="The included PDFs as a zip", responses={(200, "application/zip"): OpenApiTypes.BINARY}
    )
    def get(self, request: Request) -> StreamingHttpResponse:
        return download(self.member.project, included_pdfs(self.member), "zip", "application/zip", "pdfs")


_STUDIES = "projects/<int:project_id>/studies/"
urlpatterns = [
    path(_STUDIES, Studies.as_view(), name="studies"),
    path(f"{_STUDIES}suggestions/", SuggestedLinks.as_view(), name="suggested_links"),
    path(f"{_STUDIES}export/", ReportListFile.as_view(), name="export_studies"),
    path(f"{_STUDIES}pdfs/", IncludedPdfs.as_view(), name="included_pdfs"),
    path(
        "projects/<int:project_id>/full-texts/<int:full_text_id>/study/",
        StudyOfReport.as_view(),
        name="study",
    ),
]
