from django.http import Http404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening import access
from screening.actions.citations.editing import MAX_ABSTRACT_LENGTH, set_abstract
from screening.actions.importing.pubmed import fill_abstracts
from screening.api.base import LeadView, ProjectView
from screening.models.imports import AbstractSearch
from screening.models.projects import Role
from screening.queries.importing.imports import abstract_search


class AbstractSerializer(serializers.Serializer):
    abstract = serializers.CharField(
        max_length=MAX_ABSTRACT_LENGTH, allow_blank=True, help_text="Empty for the imported one."
    )


class AbstractSearchSerializer(serializers.ModelSerializer):
    class Meta:
        model = AbstractSearch
        fields = ["progress", "filled", "error", "finished_at"]


class Abstract(ProjectView):
    role_to_write = Role.REVIEWER

    @extend_schema(
        summary="Set a citation's abstract", request=AbstractSerializer, responses=AbstractSerializer
    )
    def put(self, request: Request, citation_id: int) -> Response:
        citation = access.citation(self.member, citation_id)
        set_abstract(self.member, citation, self.validated(AbstractSerializer)["abstract"])
        return Response(AbstractSerializer(citation).data)


class MissingAbstracts(LeadView):
    @extend_schema(summary="The latest search for missing abstracts", responses=AbstractSearchSerializer)
    def get(self, request: Request) -> Response:
        if not (search := abstract_search(self.member.project)):
            raise Http404("No one has asked for missing abstracts yet.")
        return Response(AbstractSearchSerializer(search).data)

    @extend_schema(
        summary="Fill in missing abstracts from PubMed",
        request=None,
        responses={202: AbstractSearchSerializer},
    )
    def post(self, request: Request) -> Response:
        return Response(AbstractSearchSerializer(fill_abstracts(self.member)).data, status=202)


urlpatterns = [
    path(
        "projects/<int:project_id>/citations/<int:citation_id>/abstract/", Abstract.as_view(), name="abstract"
    ),
    path(
        "projects/<int:project_id>/missing-abstracts/", MissingAbstracts.as_view(), name="missing_abstracts"
    ),
]
