from django.http import StreamingHttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from screening.api.base import LeadView
from screening.api.export import download
from screening.api.files import FileView
from screening.formats.writers.word import DOCX
from screening.formats.writers.zipped import write_zip
from screening.queries.finishing.submission import submission

_TYPES = {"zip": "application/zip", "docx": DOCX}


class SubmissionQuerySerializer(serializers.Serializer):
    type = serializers.ChoiceField(list(_TYPES), default="zip", help_text="`docx` is the Word file alone.")


class SubmissionFiles(FileView, LeadView):
    @extend_schema(
        summary="The methods, the diagram, the appendices and the data, for a journal",
        parameters=[SubmissionQuerySerializer],
        responses={(200, media_type): OpenApiTypes.BINARY for media_type in _TYPES.values()},
    )
    def get(self, request: Request) -> StreamingHttpResponse:
        file_type = self.validated_query(SubmissionQuerySerializer)["type"]
        made = submission(self.member, only_word_file=file_type == "docx")
        content = iter([made.word_file]) if file_type == "docx" else write_zip(made.files, compress=True)
        part = "submission-draft" if made.is_draft else "submission"
        return download(self.member.project, content, file_type, _TYPES[file_type], part)


urlpatterns = [
    path("projects/<int:project_id>/report/submission/", SubmissionFiles.as_view(), name="submission")
]
