"""A full text's PDFs."""

from django.http import Http404, HttpResponseBase
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from screening import access
from screening.actions.full_text import files
from screening.api.base import ProjectView
from screening.api.files import FileView
from screening.api.missing_full_texts import OpenCopySerializer
from screening.api.pdf_response import PDF, pdf_response
from screening.models.full_texts import FullTextFile
from screening.models.projects import Membership, Role
from screening.queries.full_text.files import file_of, files_of

ARTICLE, SUPPLEMENT = "article", "supplement"


class PdfUploadSerializer(serializers.Serializer):
    file = serializers.FileField(allow_empty_file=True)
    supplement = serializers.BooleanField(default=False)


class FullTextFileSerializer(serializers.ModelSerializer):
    article = serializers.SerializerMethodField()
    supplement = serializers.BooleanField(source="is_supplement")
    removed = serializers.SerializerMethodField()
    problem_text = serializers.CharField()
    open_copy = OpenCopySerializer(allow_null=True, help_text="Where it came from, if Winnow fetched it.")

    class Meta:
        model = FullTextFile
        fields = [
            *["id", "citation", "name", "size", "digest", "pages", "problem", "problem_text"],
            *["article", "supplement", "removed", "created_at", "open_copy"],
        ]

    def get_article(self, file: FullTextFile) -> bool:
        return file.pk == self.context["full_text"].article_id

    def get_removed(self, file: FullTextFile) -> bool:
        return bool(file.removed_at)


class FileChangeSerializer(serializers.Serializer):
    use_as = serializers.ChoiceField([ARTICLE, SUPPLEMENT], required=False, help_text="Also puts it back.")
    removed = serializers.BooleanField(required=False, allow_null=True, help_text="False puts it back.")


class ErasingSerializer(serializers.Serializer):
    erase = serializers.BooleanField(default=False, help_text="Erase a removed file for good. For leads.")


def _described(member: Membership, full_text_id: int, file: FullTextFile) -> dict:
    return FullTextFileSerializer(file, context={"full_text": access.full_text(member, full_text_id)}).data


class Article(FileView):
    role_to_write = Role.REVIEWER
    parser_classes = [MultiPartParser]

    @extend_schema(summary="Download a full text's article", responses={(200, PDF): OpenApiTypes.BINARY})
    def get(self, request: Request, full_text_id: int) -> HttpResponseBase:
        full_text = access.full_text(self.member, full_text_id)
        # One that Winnow cannot read is better than none: its owner may have the password.
        file = full_text.article or files_of(full_text_id).filter(removed_at=None, is_supplement=False).last()
        if not file:
            raise Http404("This full text has no PDF.")
        return pdf_response(request._request, file)

    @extend_schema(
        summary="Add a PDF as the article, or as a supplement; safe to repeat",
        request=PdfUploadSerializer,
        responses={201: FullTextFileSerializer},
    )
    def post(self, request: Request, full_text_id: int) -> Response:
        member, citation = self.member, access.full_text(self.member, full_text_id).citation
        sent = self.validated(PdfUploadSerializer)
        upload, supplement = sent["file"], sent["supplement"]
        file = files.attach(member.project, member.user, citation, upload, upload.name, supplement=supplement)
        return Response(_described(member, full_text_id, file), status=201)


class Files(ProjectView):
    @extend_schema(summary="List a full text's PDFs", responses=FullTextFileSerializer(many=True))
    def get(self, request: Request, full_text_id: int) -> Response:
        full_text = access.full_text(self.member, full_text_id)
        return self.page(files_of(full_text_id), FullTextFileSerializer, full_text=full_text)


class OneFile(ProjectView):
    role_to_write = Role.REVIEWER

    @extend_schema(
        summary="Make a PDF the article or a supplement, or put it back",
        request=FileChangeSerializer,
        responses=FullTextFileSerializer,
    )
    def patch(self, request: Request, full_text_id: int, file_id: int) -> Response:
        member, full_text = self.member, access.full_text(self.member, full_text_id)
        file, sent = file_of(full_text, file_id), self.validated(FileChangeSerializer)
        if "use_as" in sent:
            files.choose(member, full_text.citation, file, supplement=sent["use_as"] == SUPPLEMENT)
        if sent.get("removed"):
            files.detach(member.project, member.user, file)
        elif sent.get("removed") is False:
            files.put_back(member, file)
        return Response(_described(member, full_text_id, file))

    @extend_schema(
        summary="Remove a PDF, which can be put back", parameters=[ErasingSerializer], responses={204: None}
    )
    def delete(self, request: Request, full_text_id: int, file_id: int) -> Response:
        file = file_of(access.full_text(self.member, full_text_id), file_id)
        if self.validated_query(ErasingSerializer)["erase"]:
            files.erase(self.member, file)
        else:
            files.detach(self.member.project, self.member.user, file)
        return Response(status=204)


class FileContent(FileView):
    @extend_schema(summary="Download one of a full text's PDFs", responses={(200, PDF): OpenApiTypes.BINARY})
    def get(self, request: Request, full_text_id: int, file_id: int) -> HttpResponseBase:
        return pdf_response(request._request, file_of(access.full_text(self.member, full_text_id), file_id))


_ONE = "projects/<int:project_id>/full-texts/<int:full_text_id>"
urlpatterns = [
    path(f"{_ONE}/pdf/", Article.as_view(), name="full_text_pdf"),
    path(f"{_ONE}/files/", Files.as_view(), name="full_text_files"),
    path(f"{_ONE}/files/<int:file_id>/", OneFile.as_view(), name="full_text_file"),
    path(f"{_ONE}/files/<int:file_id>/pdf/", FileContent.as_view(), name="full_text_file_pdf"),
]
