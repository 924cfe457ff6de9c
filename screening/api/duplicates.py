from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening import access
from screening.actions.duplicates.by_hand import judge_pair, mark_duplicate, unmerge
from screening.api.base import LeadView, ProjectView
from screening.api.serializers import WholeSerializer
from screening.ids import IdField
from screening.models.citations import Citation
from screening.models.duplicates import DoubtfulPair
from screening.models.projects import Role
from screening.queries.duplicates.clusters import doubtful_pairs, merged


class DuplicateOfSerializer(serializers.Serializer):
    duplicate_of = IdField(help_text="The citation to keep.")


class MergeSerializer(serializers.ModelSerializer):
    vars()["import"] = serializers.IntegerField(source="batch_id")  # a keyword in Python

    class Meta:
        model = Citation
        fields = ["id", "title", "duplicate_of", "merge_reason", "merged_at", "import", "packed_file", "line"]


class MergeFilterSerializer(serializers.Serializer):
    vars()["import"] = IdField(required=False, help_text="Only the copies that this import brought.")


class DoubtfulPairSerializer(serializers.ModelSerializer):
    class Meta:
        model = DoubtfulPair
        fields = ["id", "first", "second", "reason", "distinct"]


class PairVerdictSerializer(WholeSerializer):
    distinct = serializers.BooleanField(help_text="True keeps both citations; false asks again.")


class DuplicateOf(ProjectView):
    role_to_write = Role.REVIEWER

    @extend_schema(
        summary="Mark a citation as a duplicate", request=DuplicateOfSerializer, responses={204: None}
    )
    def put(self, request: Request, citation_id: int) -> Response:
        citation = access.citation(self.member, citation_id)
        kept = access.citation(self.member, self.validated(DuplicateOfSerializer)["duplicate_of"])
        mark_duplicate(self.member, citation, kept)
        return Response(status=204)

    @extend_schema(summary="Undo a merge", responses={204: None})
    def delete(self, request: Request, citation_id: int) -> Response:
        unmerge(self.member, access.citation(self.member, citation_id))
        return Response(status=204)


class Merges(LeadView):
    @extend_schema(
        summary="List merged duplicates",
        parameters=[MergeFilterSerializer],
        responses=MergeSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        copies = merged(self.member.project)
        if import_id := self.validated_query(MergeFilterSerializer).get("import"):
            copies = copies.filter(batch=import_id)
        return self.page(copies, MergeSerializer)


class DoubtfulPairs(LeadView):
    @extend_schema(summary="List possible duplicates", responses=DoubtfulPairSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(doubtful_pairs(self.member.project), DoubtfulPairSerializer)


class OneDoubtfulPair(ProjectView):
    @extend_schema(
        summary="Keep both of a possible duplicate",
        request=PairVerdictSerializer,
        responses=DoubtfulPairSerializer,
    )
    def patch(self, request: Request, pair_id: int) -> Response:
        pair = get_object_or_404(doubtful_pairs(self.member.project), pk=pair_id)
        judge_pair(self.member, pair, **self.validated(PairVerdictSerializer))
        return Response(DoubtfulPairSerializer(pair).data)


urlpatterns = [
    path(
        "projects/<int:project_id>/citations/<int:citation_id>/duplicate-of/",
        DuplicateOf.as_view(),
        name="duplicate_of",
    ),
    path("projects/<int:project_id>/duplicates/", Merges.as_view(), name="duplicates"),
    path(
        "projects/<int:project_id>/possible-duplicates/", DoubtfulPairs.as_view(), name="possible_duplicates"
    ),
    path(
        "projects/<int:project_id>/possible-duplicates/<int:pair_id>/",
        OneDoubtfulPair.as_view(),
        name="possible_duplicate",
    ),
]
