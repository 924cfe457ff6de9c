from collections.abc import Iterator

from django.http import StreamingHttpResponse
from django.urls import path
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from screening.api.files import FileView
from screening.formats import EXPORTS
from screening.models.projects import Project
from screening.queries.citations.citation_filter import CitationFilterSerializer
from screening.queries.citations.export import screened


class ExportSerializer(serializers.Serializer):
    type = serializers.ChoiceField(list(EXPORTS), default="csv")


def download(
    project: Project, content: Iterator[bytes], extension: str, content_type: str, part: str = ""
) -> StreamingHttpResponse:
    name = f"{slugify(project.name, allow_unicode=True) or 'project'}{part and f'-{part}'}.{extension}"
    disposition = content_disposition_header(True, name)
    return StreamingHttpResponse(
        content, content_type=content_type, headers={"Content-Disposition": disposition}
    )


class Export(FileView):
    @extend_schema(
        summary="Export citations and decisions",
        parameters=[ExportSerializer, CitationFilterSerializer],
        responses={
            (200, kind.content_type.partition(";")[0]): OpenApiTypes.BINARY for kind in EXPORTS.values()
        },
    )
    def get(self, request: Request) -> StreamingHttpResponse:
        kind = EXPORTS[self.validated_query(ExportSerializer)["type"]]
        content = kind.write(*screened(self.member, request.query_params))
        return download(self.member.project, content, kind.extension, kind.content_type)


urlpatterns = [path("projects/<int:project_id>/export/", Export.as_view(), name="export")]
