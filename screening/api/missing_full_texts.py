from django.http import StreamingHttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.full_text import open_access
from screening.api.base import ProjectView
from screening.api.export import download
from screening.api.files import FileView
from screening.formats import EXPORTS, Layout
from screening.models.full_texts import FullTextStatus
from screening.models.open_access import CopyLookup, OpenCopy
from screening.queries.full_text import missing

RIS = EXPORTS["ris"]


class CopyLookupSerializer(serializers.ModelSerializer):
    class Meta:
        model = CopyLookup
        fields = ["outcome", "cause", "link", "asked_at"]


class MissingFullTextSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="pk")
    source_id = serializers.CharField(source="citation.source_id")
    title = serializers.CharField(source="citation.title")
    doi_url = serializers.CharField(source="citation.doi_url")
    pubmed_url = serializers.CharField(source="citation.pubmed_url")
    library_url = serializers.SerializerMethodField()
    lookup = CopyLookupSerializer(
        source="citation.copy_lookup", allow_null=True, help_text="The latest look for an open-access copy."
    )

    def get_library_url(self, full_text: FullTextStatus) -> str:
        return missing.library_url(self.context["project"], full_text.citation)


class MissingFilterSerializer(serializers.Serializer):
    not_retrieved = serializers.BooleanField(default=False, help_text="List those given up on instead.")


class OpenCopySerializer(serializers.ModelSerializer):
    class Meta:
        model = OpenCopy
        fields = ["url", "source", "found_by", "version", "licence"]


class CopySearchSerializer(serializers.Serializer):
    asked_at = serializers.DateTimeField(allow_null=True, help_text="Null until a lead first asks.")
    total = serializers.IntegerField()
    waiting = serializers.IntegerField(help_text="0 once it has ended.")
    attached = serializers.IntegerField()
    cancelled = serializers.IntegerField()
    resumes_at = serializers.DateTimeField(allow_null=True, help_text="Set while it is put off.")
    error = serializers.CharField(help_text="Why it is put off.")


class MissingFullTexts(ProjectView):
    @extend_schema(
        summary="The full texts that have no PDF",
        parameters=[MissingFilterSerializer],
        responses=MissingFullTextSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        rows = missing.missing(self.member.project, **self.validated_query(MissingFilterSerializer))
        return self.page(rows, MissingFullTextSerializer, project=self.member.project)


class MissingExport(FileView):
    @extend_schema(
        summary="Export the full texts that are still missing as RIS",
        responses={(200, RIS.content_type.partition(";")[0]): OpenApiTypes.BINARY},
    )
    def get(self, request: Request) -> StreamingHttpResponse:
        content = RIS.write(missing.missing_records(self.member.project), Layout(with_status=False))
        return download(self.member.project, content, f"missing.{RIS.extension}", RIS.content_type)


class CopySearch(ProjectView):
    @extend_schema(summary="The latest search for open-access copies", responses=CopySearchSerializer)
    def get(self, request: Request) -> Response:
        return self._search(200)

    @extend_schema(
        summary="Fetch open-access copies",
        description="Sends the DOI or PMID of each missing full text to OpenAlex, and its DOI to Unpaywall "
        "where that is set up. Copies come from PubMed Central, and from the sites that those two list.",
        request=None,
        responses={202: CopySearchSerializer},
    )
    def post(self, request: Request) -> Response:
        open_access.fetch_copies(self.member)
        return self._search(202)

    @extend_schema(summary="Cancel the search for open-access copies", responses={204: None})
    def delete(self, request: Request) -> Response:
        open_access.cancel(self.member)
        return Response(status=204)

    def _search(self, status: int) -> Response:
        return Response(CopySearchSerializer(missing.search(self.member.project)).data, status=status)


_FULL_TEXTS = "projects/<int:project_id>/full-texts"
urlpatterns = [
    path(f"{_FULL_TEXTS}/missing/", MissingFullTexts.as_view(), name="missing_full_texts"),
    path(f"{_FULL_TEXTS}/missing/export/", MissingExport.as_view(), name="missing_full_texts_export"),
    path(f"{_FULL_TEXTS}/open-access/", CopySearch.as_view(), name="open_access"),
]
