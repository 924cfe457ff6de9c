from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.ranking.terms import edit_term, import_terms, label_term, remove_term
from screening.api.base import ProjectView
from screening.api.files import FileView
from screening.formats import write_terms
from screening.models.projects import Role
from screening.models.terms import LabelledTerm
from screening.queries.ranking.suggestions import suggested_terms
from screening.queries.ranking.terms import MAX_READ, counted_terms


class TermSerializer(serializers.ModelSerializer):
    class Meta:
        model = LabelledTerm
        fields = ["id", "text", "level"]


class OccurrenceSerializer(serializers.Serializer):
    found = serializers.IntegerField(help_text="How many of the citations hold the term.")
    among = serializers.IntegerField(help_text=f"How many were read: all, or {MAX_READ:,} at random.")


class CountedTermSerializer(serializers.Serializer):
    term = TermSerializer()
    relevant = OccurrenceSerializer()
    irrelevant = OccurrenceSerializer()


class SuggestedTermSerializer(serializers.Serializer):
    text = serializers.CharField()
    level = serializers.IntegerField()
    relevant_share = serializers.FloatField(help_text="The share of relevant citations that hold it.")
    irrelevant_share = serializers.FloatField()


class TermListSerializer(serializers.Serializer):
    file = serializers.FileField(help_text="A term and its level (2, 1, -1 or -2) on each line.")


class TermsImportedSerializer(serializers.Serializer):
    changed = serializers.IntegerField(help_text="How many terms were added or changed level.")
    warnings = serializers.ListField(child=serializers.CharField())


class TermView(ProjectView):
    role_to_write = Role.REVIEWER


class Terms(TermView):
    @extend_schema(summary="List labelled terms", responses=TermSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(self.member.project.terms.all(), TermSerializer)

    @extend_schema(
        summary="Label a term, or change its level", request=TermSerializer, responses={201: TermSerializer}
    )
    def post(self, request: Request) -> Response:
        term = label_term(self.member, **self.validated(TermSerializer))
        return Response(TermSerializer(term).data, status=201)


class OneTerm(TermView):
    def term(self, term_id: int) -> LabelledTerm:
        return get_object_or_404(self.member.project.terms, pk=term_id)

    @extend_schema(summary="Change a term's text or level", request=TermSerializer, responses=TermSerializer)
    def patch(self, request: Request, term_id: int) -> Response:
        term = edit_term(self.member, self.term(term_id), **self.validated(TermSerializer, partial=True))
        return Response(TermSerializer(term).data)

    @extend_schema(summary="Remove a term", responses={204: None})
    def delete(self, request: Request, term_id: int) -> Response:
        remove_term(self.member, self.term(term_id))
        return Response(status=204)


class TermCounts(TermView):
    @extend_schema(
        summary="How often each term occurs in relevant and irrelevant citations",
        description="While you are blind to the others, only your own decisions are counted.",
        responses=CountedTermSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        return self.page(counted_terms(self.member), CountedTermSerializer)


class SuggestedTerms(TermView):
    @extend_schema(
        summary="Terms that the model suggests",
        description="Empty while you are blind to the others, since they come from everyone's decisions.",
        responses=SuggestedTermSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        return self.page(suggested_terms(self.member), SuggestedTermSerializer)


class TermFile(FileView, TermView):
    parser_classes = [MultiPartParser]

    @extend_schema(
        summary="Export the term list", responses={(200, "text/tab-separated-values"): OpenApiTypes.BINARY}
    )
    def get(self, request: Request) -> HttpResponse:
        return HttpResponse(
            write_terms(self.member.project.terms.values_list("text", "level")),
            content_type="text/tab-separated-values; charset=utf-8",
            headers={"Content-Disposition": 'attachment; filename="terms.tsv"'},
        )

    @extend_schema(
        summary="Import a term list, adding to the terms that are there",
        request=TermListSerializer,
        responses=TermsImportedSerializer,
    )
    def post(self, request: Request) -> Response:
        warnings: list[str] = []
        changed = import_terms(self.member, **self.validated(TermListSerializer), warn=warnings.append)
        return Response({"changed": changed, "warnings": warnings})


urlpatterns = [
    path("projects/<int:project_id>/terms/", Terms.as_view(), name="terms"),
    path("projects/<int:project_id>/terms/counts/", TermCounts.as_view(), name="term_counts"),
    path("projects/<int:project_id>/terms/suggestions/", SuggestedTerms.as_view(), name="suggested_terms"),
    path("projects/<int:project_id>/terms/file/", TermFile.as_view(), name="term_file"),
    path("projects/<int:project_id>/terms/<int:term_id>/", OneTerm.as_view(), name="term"),
]
