from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening import access
from screening.actions.citations import tags
from screening.api.base import ProjectView
from screening.api.serializers import WholeSerializer
from screening.ids import IdField
from screening.models.notes import MAX_TAG_LENGTH, Tag
from screening.models.projects import Role
from screening.queries.citations.notes import tag_counts, tags_on, visible_tags


class TagNameSerializer(WholeSerializer):
    name = serializers.CharField(max_length=MAX_TAG_LENGTH)


class NamedTagSerializer(TagNameSerializer):
    private = serializers.BooleanField(default=False, help_text="A private tag is seen by you alone.")


class TagSerializer(serializers.ModelSerializer):
    private = serializers.BooleanField(source="is_private")

    class Meta:
        model = Tag
        fields = ["id", "name", "private"]


class CountedTagSerializer(TagSerializer):
    citations = serializers.SerializerMethodField(help_text="How many citations you can see it on.")

    class Meta(TagSerializer.Meta):
        fields = [*TagSerializer.Meta.fields, "citations"]

    def get_citations(self, tag: Tag) -> int:
        return self.context["counts"].get(tag.pk, 0)


class TagMergeSerializer(serializers.Serializer):
    into = IdField(help_text="The id of the tag that stays.")


class TagView(ProjectView):
    role_to_write = Role.REVIEWER

    def tag(self, tag_id: int) -> Tag:
        return get_object_or_404(visible_tags(self.member), pk=tag_id)


class Tags(TagView):
    @extend_schema(
        summary="List shared tags and your private ones", responses=CountedTagSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        return self.page(visible_tags(self.member), CountedTagSerializer, counts=tag_counts(self.member))

    @extend_schema(
        summary="Make a tag, unless it exists", request=NamedTagSerializer, responses={201: TagSerializer}
    )
    def post(self, request: Request) -> Response:
        tag = tags.make_tag(self.member, **self.validated(NamedTagSerializer))
        return Response(TagSerializer(tag).data, status=201)


class OneTag(TagView):
    @extend_schema(summary="Rename a tag", request=TagNameSerializer, responses=TagSerializer)
    def patch(self, request: Request, tag_id: int) -> Response:
        tag = self.tag(tag_id)
        tags.rename_tag(self.member, tag, **self.validated(TagNameSerializer))
        return Response(TagSerializer(tag).data)

    @extend_schema(summary="Delete a tag from every citation", responses={204: None})
    def delete(self, request: Request, tag_id: int) -> Response:
        tags.delete_tag(self.member, self.tag(tag_id))
        return Response(status=204)


class MergeTag(TagView):
    @extend_schema(summary="Merge a tag into another", request=TagMergeSerializer, responses=TagSerializer)
    def post(self, request: Request, tag_id: int) -> Response:
        tag, into = self.tag(tag_id), self.tag(self.validated(TagMergeSerializer)["into"])
        tags.merge_tags(self.member, tag, into)
        return Response(TagSerializer(into).data)


class CitationTags(TagView):
    @extend_schema(summary="List the tags that you can see on a citation", responses=TagSerializer(many=True))
    def get(self, request: Request, citation_id: int) -> Response:
        citation = access.citation(self.member, citation_id)
        return self.page(tags_on(self.member, [citation.pk])[citation.pk], TagSerializer)

    @extend_schema(
        summary="Tag a citation; safe to repeat", request=NamedTagSerializer, responses=TagSerializer
    )
    def post(self, request: Request, citation_id: int) -> Response:
        citation = access.citation(self.member, citation_id)
        tag = tags.set_tag(self.member, citation, **self.validated(NamedTagSerializer), on=True)
        return Response(TagSerializer(tag).data)

    @extend_schema(
        summary="Take your tag off a citation; safe to repeat",
        parameters=[NamedTagSerializer],
        responses={204: None},
    )
    def delete(self, request: Request, citation_id: int) -> Response:
        citation = access.citation(self.member, citation_id)
        tags.set_tag(self.member, citation, **self.validated_query(NamedTagSerializer), on=False)
        return Response(status=204)


urlpatterns = [
    path("projects/<int:project_id>/tags/", Tags.as_view(), name="tags"),
    path("projects/<int:project_id>/tags/<int:tag_id>/", OneTag.as_view(), name="tag"),
    path("projects/<int:project_id>/tags/<int:tag_id>/merge/", MergeTag.as_view(), name="merge_tag"),
    path(
        "projects/<int:project_id>/citations/<int:citation_id>/tags/",
        CitationTags.as_view(),
        name="citation_tags",
    ),
]
