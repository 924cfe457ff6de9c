from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.imports import start_import
from screening.api.base import ProjectView
from screening.models.imports import Import
from screening.models.projects import Role


class ImportSerializer(serializers.ModelSerializer):
    class Meta:
        model = Import
        fields = [
            "id",
            "file_name",
            "source",
            "format",
            "state",
            "progress",
            "error",
            "added",
            "skipped",
            "warnings",
        ]


class UploadSerializer(serializers.Serializer):
    file = serializers.FileField()
    source = serializers.CharField(max_length=100, allow_blank=True, default="")  # type: ignore[assignment]


class Imports(ProjectView):
    role_to_read = Role.LEAD
    parser_classes = [MultiPartParser]

    @extend_schema(summary="List imports", responses=ImportSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(self.member.project.imports.all(), ImportSerializer)

    @extend_schema(summary="Import a file", request=UploadSerializer, responses={201: ImportSerializer})
    def post(self, request: Request) -> Response:
        sent = self.validated(UploadSerializer)
        upload = start_import(self.member, sent["file"], sent["file"].name, sent["source"])
        return Response(ImportSerializer(upload).data, status=201)


class OneImport(ProjectView):
    role_to_read = Role.LEAD

    @extend_schema(summary="An import's progress and report", responses=ImportSerializer)
    def get(self, request: Request, import_id: int) -> Response:
        return Response(ImportSerializer(get_object_or_404(self.member.project.imports, pk=import_id)).data)


urlpatterns = [
    path("projects/<int:project_id>/imports/", Imports.as_view(), name="imports"),
    path("projects/<int:project_id>/imports/<int:import_id>/", OneImport.as_view(), name="import"),
]
