from typing import cast

from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.team.projects import change_settings, create_project, delete_project
from screening.api.base import ProjectView, View
from screening.models.accounts import User
from screening.models.projects import Membership, Project
from screening.queries.ranking.state import ranking_state
from screening.queries.team.progress import progress


class CriterionSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="include or exclude.")
    heading = serializers.CharField(help_text="Such as Population. Empty where it has none.")
    text = serializers.CharField()
    indented = serializers.BooleanField(source="is_part", help_text="It is part of the criterion before it.")


class ProjectSerializer(serializers.ModelSerializer):
    criteria = CriterionSerializer(many=True, read_only=True, help_text="The two texts, read as a list.")
    # Without a default of its own, a form-encoded request that leaves it out would lift blinding.
    blind = serializers.BooleanField(default=True)
    # As plain text: the schema for a URL or a blank is one that a blank fails, where formats are not checked.
    library_proxy = serializers.CharField(required=False, allow_blank=True)

    class Meta:
        model = Project
        read_only_fields = ["id", "created_at"]
        fields = [
            *read_only_fields,
            "name",
            "description",
            "inclusion_criteria",
            "exclusion_criteria",
            "criteria",
            "registration",
            "reviewers_per_citation",
            "reviewers_per_full_text",
            "blind",
            "blind_leads",
            "conflicts_resolved_by",
            "rechecks",
            "second_look",
            "library_proxy",
        ]

    def validate_library_proxy(self, prefix: str) -> str:
        Project._meta.get_field("library_proxy").run_validators(prefix)
        return prefix


class DeletionSerializer(serializers.Serializer):
    name = serializers.CharField(help_text="The project's name, to confirm.")


class RankingSerializer(serializers.Serializer):
    basis = serializers.CharField(allow_null=True, help_text="model, terms or random; null when blind.")
    decisions_used = serializers.IntegerField(help_text="How many current decisions the order reflects.")
    ranked_at = serializers.DateTimeField(allow_null=True)
    updating = serializers.BooleanField()
    stale = serializers.BooleanField(help_text="Retraining has waited a minute, as when no worker runs.")
    error = serializers.CharField(help_text="For leads: why the last fit failed, if it did.")


class ProgressSerializer(serializers.Serializer):
    citations = serializers.IntegerField()
    screened = serializers.IntegerField()
    mine = serializers.IntegerField()
    by_status = serializers.DictField(
        child=serializers.IntegerField(), allow_null=True, help_text="Null when blind."
    )


class ProjectDetailSerializer(ProjectSerializer):
    ranking = serializers.SerializerMethodField()
    progress = serializers.SerializerMethodField()

    class Meta(ProjectSerializer.Meta):
        fields = [*ProjectSerializer.Meta.fields, "ranking", "progress"]

    @extend_schema_field(RankingSerializer)
    def get_ranking(self, project: Project) -> dict:
        return RankingSerializer(ranking_state(self.context["member"])).data

    @extend_schema_field(ProgressSerializer)
    def get_progress(self, project: Project) -> dict:
        return ProgressSerializer(progress(self.context["member"])).data


def described(member: Membership) -> dict:
    return ProjectDetailSerializer(member.project, context={"member": member}).data


class Projects(View):
    @extend_schema(summary="List your projects", responses=ProjectSerializer(many=True))
    def get(self, request: Request) -> Response:
        memberships = cast(User, request.user).memberships.active()
        return self.page(Project.objects.filter(members__in=memberships).order_by("pk"), ProjectSerializer)

    @extend_schema(
        summary="Create a project", request=ProjectSerializer, responses={201: ProjectDetailSerializer}
    )
    def post(self, request: Request) -> Response:
        lead = create_project(cast(User, request.user), **self.validated(ProjectSerializer))
        return Response(described(lead), status=201)


class OneProject(ProjectView):
    @extend_schema(summary="A project, its progress and its ranking", responses=ProjectDetailSerializer)
    def get(self, request: Request) -> Response:
        return Response(described(self.member))

    @extend_schema(summary="Change a project", request=ProjectSerializer, responses=ProjectDetailSerializer)
    def patch(self, request: Request) -> Response:
        change_settings(self.member, **self.validated(ProjectSerializer, partial=True))
        return Response(described(self.member))

    @extend_schema(
        summary="Delete a project for good", parameters=[DeletionSerializer], responses={204: None}
    )
    def delete(self, request: Request) -> Response:
        delete_project(self.member, **self.validated_query(DeletionSerializer))
        return Response(status=204)


urlpatterns = [
    path("projects/", Projects.as_view(), name="projects"),
    path("projects/<int:project_id>/", OneProject.as_view(), name="project"),
]
