from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening import access
from screening.actions.citations.notes import save_note
from screening.api.base import ProjectView
from screening.models.notes import MAX_NOTE_LENGTH, Note, NoteKind
from screening.models.projects import Role
from screening.queries.citations.notes import visible_notes


class NoteSerializer(serializers.ModelSerializer):
    kind = serializers.CharField(help_text=", ".join(NoteKind.values))

    class Meta:
        model = Note
        fields = ["member", "kind", "text", "saved_at"]


class NoteTextSerializer(serializers.Serializer):
    text = serializers.CharField(allow_blank=True, max_length=MAX_NOTE_LENGTH, help_text="Empty removes it.")


class Notes(ProjectView):
    @extend_schema(
        summary="List the notes that you can see on a citation", responses=NoteSerializer(many=True)
    )
    def get(self, request: Request, citation_id: int) -> Response:
        notes = visible_notes(self.member).filter(citation=access.citation(self.member, citation_id))
        return self.page(notes.order_by("pk"), NoteSerializer)


class OwnNote(ProjectView):
    role_to_write = Role.REVIEWER

    @extend_schema(
        summary="Save your note of one kind; safe to repeat",
        parameters=[OpenApiParameter("kind", str, OpenApiParameter.PATH, enum=NoteKind.values)],
        request=NoteTextSerializer,
        responses={204: None},
    )
    def put(self, request: Request, citation_id: int, kind: str) -> Response:
        citation = access.citation(self.member, citation_id)
        save_note(self.member, citation, kind, **self.validated(NoteTextSerializer))
        return Response(status=204)


urlpatterns = [
    path("projects/<int:project_id>/citations/<int:citation_id>/notes/", Notes.as_view(), name="notes"),
    path(
        "projects/<int:project_id>/citations/<int:citation_id>/notes/<slug:kind>/",
        OwnNote.as_view(),
        name="note",
    ),
]
