from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.terms import label_term, remove_term
from screening.api.base import ProjectView
from screening.models.projects import Role
from screening.models.terms import LabelledTerm


class TermSerializer(serializers.ModelSerializer):
    class Meta:
        model = LabelledTerm
        fields = ["id", "text", "level"]


class Terms(ProjectView):
    role_to_write = Role.REVIEWER

    @extend_schema(summary="List labelled terms", responses=TermSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(self.member.project.terms.all(), TermSerializer)

    @extend_schema(
        summary="Label a term, or change its level", request=TermSerializer, responses={201: TermSerializer}
    )
    def post(self, request: Request) -> Response:
        term = label_term(self.member, **self.validated(TermSerializer))
        return Response(TermSerializer(term).data, status=201)


class OneTerm(ProjectView):
    role_to_write = Role.REVIEWER

    @extend_schema(summary="Remove a term", responses={204: None})
    def delete(self, request: Request, term_id: int) -> Response:
        remove_term(self.member, get_object_or_404(self.member.project.terms, pk=term_id))
        return Response(status=204)


urlpatterns = [
    path("projects/<int:project_id>/terms/", Terms.as_view(), name="terms"),
    path("projects/<int:project_id>/terms/<int:term_id>/", OneTerm.as_view(), name="term"),
]
