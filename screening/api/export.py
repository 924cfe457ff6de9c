from django.http import StreamingHttpResponse
from django.urls import path
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from screening.api.base import ProjectView
from screening.formats import write_csv
from screening.queries.export import table


class ExportSerializer(serializers.Serializer):
    type = serializers.ChoiceField(["csv"], default="csv")


class Export(ProjectView):
    @extend_schema(
        summary="Export citations and decisions",
        parameters=[ExportSerializer],
        responses={(200, "text/csv"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request) -> StreamingHttpResponse:
        self.validated_query(ExportSerializer)
        name = f"{slugify(self.member.project.name, allow_unicode=True) or 'citations'}.csv"
        return StreamingHttpResponse(
            write_csv(*table(self.member)),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": content_disposition_header(True, name)},
        )


urlpatterns = [path("projects/<int:project_id>/export/", Export.as_view(), name="export")]
