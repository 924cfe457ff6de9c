from django.http import StreamingHttpResponse
from django.urls import path
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.api.base import LeadView
from screening.api.files import FileView
from screening.formats import write_csv
from screening.ids import IdField
from screening.queries.team import trail


class TrailFilterSerializer(serializers.Serializer):
    part = serializers.ChoiceField(trail.Part.choices, required=False)
    member = IdField(required=False)
    citation = IdField(required=False)


class TrailLineSerializer(serializers.Serializer):
    at = serializers.DateTimeField(source="time")
    who = serializers.CharField(allow_null=True, help_text="Null for Winnow itself.")
    action = serializers.CharField()
    citation = serializers.IntegerField(source="citation.pk", allow_null=True)
    concerning = serializers.CharField(allow_null=True)
    details = serializers.CharField()


class TrailView(LeadView):
    def trail(self) -> trail.Trail:
        return trail.Trail(self.member, **self.validated_query(TrailFilterSerializer))


class Trail(TrailView):
    @extend_schema(
        summary="The paper trail, newest first",
        parameters=[TrailFilterSerializer],
        responses=TrailLineSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        return self.page(self.trail(), TrailLineSerializer)


class TrailExport(FileView, TrailView):
    @extend_schema(
        summary="Export the paper trail, oldest first",
        parameters=[TrailFilterSerializer],
        responses={(200, "text/csv"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request) -> StreamingHttpResponse:
        return StreamingHttpResponse(
            write_csv(trail.COLUMNS, self.trail().rows()),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": content_disposition_header(True, "paper-trail.csv")},
        )


urlpatterns = [
    path("projects/<int:project_id>/trail/", Trail.as_view(), name="trail"),
    path("projects/<int:project_id>/trail/export/", TrailExport.as_view(), name="trail_export"),
]
