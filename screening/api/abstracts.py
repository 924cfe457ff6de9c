from django.http import Http404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening import access
from screening.actions.citations.editing import MAX_ABSTRACT_LENGTH, set_abstract
from screening.actions.lookups.records import fill_abstracts
from screening.api.base import LeadView, ProjectView
from screening.models.lookups import Lookup, LookupKind
from screening.models.projects import Role
from screening.queries.lookups.wanted import latest


class AbstractSerializer(serializers.Serializer):
    abstract = serializers.CharField(
        max_length=MAX_ABSTRACT_LENGTH, allow_blank=True, help_text="Empty for the imported one."
    )


class AbstractSearchSerializer(serializers.ModelSerializer):
    progress = serializers.FloatField(required=False)
    filled = serializers.IntegerField(source="found", required=False)

    class Meta:
        model = Lookup
        fields = ["progress", "filled", "error", "finished_at", "id"]


class AbstractSourcesSerializer(serializers.Serializer):
    openalex = serializers.BooleanField(default=False, help_text="Ask OpenAlex for those that PubMed lacks.")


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
        if not (search := latest(self.member.project, LookupKind.ABSTRACTS)):
            raise Http404("No one has asked for missing abstracts yet.")
        return Response(AbstractSearchSerializer(search).data)

    @extend_schema(
        summary="Fill in missing abstracts from PubMed",
        request=AbstractSourcesSerializer,
        responses={202: AbstractSearchSerializer},
    )
    def post(self, request: Request) -> Response:
        search = fill_abstracts(self.member, **self.validated(AbstractSourcesSerializer))
        return Response(AbstractSearchSerializer(search).data, status=202)


urlpatterns = [
    path(
        "projects/<int:project_id>/citations/<int:citation_id>/abstract/", Abstract.as_view(), name="abstract"
    ),
    path(
        "projects/<int:project_id>/missing-abstracts/", MissingAbstracts.as_view(), name="missing_abstracts"
    ),
]
