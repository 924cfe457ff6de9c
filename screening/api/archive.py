from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.archives import stand_ins
from screening.actions.archives.restores import start_restore
from screening.api.base import LeadView, View
from screening.api.export import download
from screening.api.files import FileView
from screening.ids import MAX_ID
from screening.models.projects import Membership
from screening.models.restores import Restore
from screening.queries.archives.writing import EXTENSION, archive_for

GZIP = "application/gzip"


class ArchiveUploadSerializer(serializers.Serializer):
    file = serializers.FileField()


class RestoreSerializer(serializers.ModelSerializer):
    id = serializers.IntegerField(source="pk", help_text="Also the new project's.")

    class Meta:
        model = Restore
        fields = ["id", "state", "progress", "error"]


class StandInSerializer(serializers.Serializer):
    id = serializers.IntegerField(help_text="The membership's.")
    name = serializers.CharField(source="user.name")
    token = serializers.SerializerMethodField(help_text="Lets its holder take over this work, once.")

    def get_token(self, stand_in: Membership) -> str:
        return stand_ins.hand_over_token(self.context["lead"], stand_in)


class TakeOverSerializer(serializers.Serializer):
    token = serializers.CharField(max_length=200, write_only=True)
    project = serializers.IntegerField(source="project_id", read_only=True)


class Archive(FileView, LeadView):
    @extend_schema(summary="Download the whole project", responses={(200, GZIP): OpenApiTypes.BINARY})
    def get(self, request: Request) -> StreamingHttpResponse:
        return download(self.member.project, archive_for(self.member), EXTENSION, GZIP)


class Restores(View):
    parser_classes = [MultiPartParser]

    @extend_schema(
        summary="Restore an archive as a new project",
        request=ArchiveUploadSerializer,
        responses={202: RestoreSerializer},
    )
    def post(self, request: Request) -> Response:
        restore = start_restore(request.user, self.validated(ArchiveUploadSerializer)["file"])  # type: ignore[arg-type]
        return Response(RestoreSerializer(restore).data, status=202)


class OneRestore(View):
    @extend_schema(summary="How far restoring has come", responses=RestoreSerializer)
    def get(self, request: Request, restore_id: int) -> Response:
        restore = get_object_or_404(Restore, user=request.user.pk, project__pk=min(restore_id, MAX_ID))
        return Response(RestoreSerializer(restore).data)


class StandIns(LeadView):
    @extend_schema(summary="List people whose work came in a file", responses=StandInSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(stand_ins.members_of(self.member.project), StandInSerializer, lead=self.member)


class TakeOver(View):
    @extend_schema(
        summary="Take over a stand-in's work", request=TakeOverSerializer, responses=TakeOverSerializer
    )
    def post(self, request: Request) -> Response:
        member = stand_ins.take_over(request.user, self.validated(TakeOverSerializer)["token"])  # type: ignore[arg-type]
        return Response(TakeOverSerializer(member).data)


urlpatterns = [
    path("projects/<int:project_id>/archive/", Archive.as_view(), name="archive"),
    path("projects/<int:project_id>/stand-ins/", StandIns.as_view(), name="stand_ins"),
    path("restores/", Restores.as_view(), name="restores"),
    path("restores/<int:restore_id>/", OneRestore.as_view(), name="restore"),
    path("take-over/", TakeOver.as_view(), name="take_over"),
]
