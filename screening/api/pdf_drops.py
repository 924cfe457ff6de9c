"""Dropping many PDFs, and answering for the doubtful ones."""

from django.conf import settings
from django.core.exceptions import TooManyFilesSent
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field, inline_serializer
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.full_text import dropped_pdfs, drops
from screening.api.base import ProjectView
from screening.api.files import FileView
from screening.api.pdf_response import PDF, pdf_response
from screening.errors import Refused
from screening.models.full_texts import FullTextFile
from screening.models.pdf_drops import DroppedFile, DroppedState, PdfDrop, RefusedFile
from screening.models.projects import Role
from screening.queries.full_text.drops import counts, listed


class DropUploadSerializer(serializers.Serializer):
    file = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True),
        allow_empty=False,
        help_text="PDFs, zips, and EndNote XML or RIS exports that link to them. Up to 100 in a request.",
    )
    path = serializers.ListField(
        child=serializers.CharField(), default=list, help_text="Of each file, with its folders."
    )

    def validate(self, sent: dict) -> dict:
        if len(sent["path"]) not in (0, len(sent["file"])):
            raise serializers.ValidationError("Send one path for each file, or none.")
        return sent


class PdfDropSerializer(serializers.ModelSerializer):
    counts = serializers.SerializerMethodField(help_text="It has been dealt with when none is waiting.")

    class Meta:
        model = PdfDrop
        fields = ["id", "created_at", "repeats", "counts"]

    @extend_schema_field(
        inline_serializer(
            "PdfDropCounts", {name: serializers.IntegerField() for name in [*DroppedState.values, "refused"]}
        )
    )
    def get_counts(self, drop: PdfDrop) -> dict[str, int]:
        return counts(drop.project, drop)


class DroppedPdfSerializer(serializers.ModelSerializer):
    citation = serializers.IntegerField(source="file.citation_id", allow_null=True, help_text="If attached.")
    suggestions = serializers.ListField(child=serializers.IntegerField(), help_text="The likeliest first.")
    state = serializers.CharField(help_text=", ".join(DroppedState.values))

    class Meta:
        model = DroppedFile
        fields = [
            "id",
            "drop",
            "path",
            "size",
            "pages",
            "state",
            "heading",
            "doubt",
            "suggestions",
            "citation",
        ]


class RefusedFileSerializer(serializers.ModelSerializer):
    class Meta:
        model = RefusedFile
        fields = ["drop", "path", "cause"]


class DroppedFilterSerializer(serializers.Serializer):
    state = serializers.ChoiceField(DroppedState.values, required=False)


class ConfirmationSerializer(serializers.Serializer):
    citation = serializers.IntegerField(min_value=1, max_value=2**63 - 1)
    supplement = serializers.BooleanField(default=False)
    replace = serializers.BooleanField(default=False, help_text="Needed if the citation has a PDF.")


class DropView(ProjectView):
    role_to_write = Role.REVIEWER

    def drop(self, drop_id: int) -> PdfDrop:
        return get_object_or_404(self.member.project.pdf_drops.defer("links"), pk=drop_id)

    def dropped(self, dropped_id: int) -> DroppedFile:
        return get_object_or_404(listed(self.member.project), pk=dropped_id)


class UploadView(DropView):
    parser_classes = [MultiPartParser]

    def receive(self, drop: PdfDrop | None = None) -> dict:
        sent = self.validated(DropUploadSerializer)
        paths = sent["path"] or [file.name for file in sent["file"]]
        drop = drops.receive(self.member, list(zip(paths, sent["file"], strict=True)), drop)
        return PdfDropSerializer(drop).data

    def handle_exception(self, error: Exception) -> Response:
        if isinstance(error, TooManyFilesSent):
            limit = settings.DATA_UPLOAD_MAX_NUMBER_FILES
            error = Refused(f"A request takes up to {limit} files. Add the rest in others, or send a zip.")
        return super().handle_exception(error)


class Drops(UploadView):
    @extend_schema(summary="List drops of PDFs", responses=PdfDropSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(self.member.project.pdf_drops.defer("links").order_by("-pk"), PdfDropSerializer)

    @extend_schema(
        summary="Drop PDFs, to be matched to their citations; safe to repeat",
        request=DropUploadSerializer,
        responses={201: PdfDropSerializer},
    )
    def post(self, request: Request) -> Response:
        return Response(self.receive(), status=201)


class OneDrop(DropView):
    @extend_schema(summary="A drop's progress", responses=PdfDropSerializer)
    def get(self, request: Request, drop_id: int) -> Response:
        return Response(PdfDropSerializer(self.drop(drop_id)).data)


class DropFiles(UploadView):
    @extend_schema(summary="Add files to a drop", request=DropUploadSerializer, responses=PdfDropSerializer)
    def post(self, request: Request, drop_id: int) -> Response:
        return Response(self.receive(self.drop(drop_id)))


class DroppedPdfs(DropView):
    @extend_schema(
        summary="List dropped PDFs",
        parameters=[DroppedFilterSerializer],
        responses=DroppedPdfSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        wanted = self.validated_query(DroppedFilterSerializer)
        return self.page(listed(self.member.project).filter(**wanted), DroppedPdfSerializer)


class DiscardedPdfs(DropView):
    @extend_schema(summary="Delete the discarded PDFs for good", responses={204: None})
    def delete(self, request: Request) -> Response:
        dropped_pdfs.clear_discarded(self.member)
        return Response(status=204)


class OneDroppedPdf(DropView):
    @extend_schema(summary="Discard a dropped PDF", responses=DroppedPdfSerializer)
    def delete(self, request: Request, dropped_id: int) -> Response:
        dropped_pdfs.discard(self.member, dropped := self.dropped(dropped_id))
        return Response(DroppedPdfSerializer(dropped).data)


class DroppedPdfCitation(DropView):
    @extend_schema(
        summary="Attach a dropped PDF to a citation; safe to repeat",
        request=ConfirmationSerializer,
        responses=DroppedPdfSerializer,
    )
    def put(self, request: Request, dropped_id: int) -> Response:
        dropped, sent = self.dropped(dropped_id), self.validated(ConfirmationSerializer)
        dropped_pdfs.confirm(self.member, dropped, sent.pop("citation"), **sent)
        return Response(DroppedPdfSerializer(dropped).data)

    @extend_schema(summary="Undo attaching or discarding a dropped PDF", responses=DroppedPdfSerializer)
    def delete(self, request: Request, dropped_id: int) -> Response:
        dropped_pdfs.ask_again(self.member, dropped := self.dropped(dropped_id))
        return Response(DroppedPdfSerializer(dropped).data)


class DroppedPdfContent(FileView, DropView):
    @extend_schema(summary="Download a dropped PDF", responses={(200, PDF): OpenApiTypes.BINARY})
    def get(self, request: Request, dropped_id: int) -> HttpResponseBase:
        dropped = self.dropped(dropped_id)
        file = FullTextFile(
            project=dropped.project, digest=dropped.digest, size=dropped.size, name=dropped.name
        )
        return pdf_response(request._request, file)


class RefusedFiles(DropView):
    @extend_schema(
        summary="List the dropped files that were refused", responses=RefusedFileSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        return self.page(self.member.project.refused_files.order_by("-drop", "path"), RefusedFileSerializer)

    @extend_schema(summary="Clear the list of refused files", responses={204: None})
    def delete(self, request: Request) -> Response:
        dropped_pdfs.clear_refused(self.member)
        return Response(status=204)


_ALL = "projects/<int:project_id>/full-texts"
_ONE = f"{_ALL}/dropped-pdfs/<int:dropped_id>"
urlpatterns = [
    path(f"{_ALL}/drops/", Drops.as_view(), name="pdf_drops"),
    path(f"{_ALL}/drops/<int:drop_id>/", OneDrop.as_view(), name="pdf_drop"),
    path(f"{_ALL}/drops/<int:drop_id>/files/", DropFiles.as_view(), name="pdf_drop_files"),
    path(f"{_ALL}/dropped-pdfs/", DroppedPdfs.as_view(), name="dropped_pdfs"),
    path(f"{_ALL}/dropped-pdfs/discarded/", DiscardedPdfs.as_view(), name="discarded_pdfs"),
    path(f"{_ONE}/", OneDroppedPdf.as_view(), name="dropped_pdf"),
    path(f"{_ONE}/citation/", DroppedPdfCitation.as_view(), name="dropped_pdf_citation"),
    path(f"{_ONE}/pdf/", DroppedPdfContent.as_view(), name="dropped_pdf_content"),
    path(f"{_ALL}/refused-files/", RefusedFiles.as_view(), name="refused_files"),
]
