from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.citations import bulk_changes
from screening.api.base import ProjectView
from screening.api.serializers import StrictSerializer
from screening.errors import Refused
from screening.ids import IdField
from screening.models.bulk import BulkChange, BulkKind
from screening.models.decisions import LABEL_CHOICES
from screening.models.notes import MAX_TAG_LENGTH
from screening.models.projects import Role
from screening.queries.citations.citation_filter import CitationFilterSerializer, chosen


class BulkActionSerializer(StrictSerializer):
    action = serializers.ChoiceField(BulkKind.choices)
    expected = serializers.IntegerField(
        required=False, min_value=0, help_text="Nothing changes unless this many citations match."
    )
    tag = serializers.CharField(required=False, max_length=MAX_TAG_LENGTH, help_text="Its name.")
    private = serializers.BooleanField(default=False, help_text="Whether that tag is a private one.")
    assignee = IdField(required=False, help_text="The member to assign them to. For leads.")
    due = serializers.DateField(required=False)
    label = serializers.ChoiceField(LABEL_CHOICES, required=False)  # type: ignore[assignment]
    reason = IdField(required=False, help_text="An exclusion reason.")


class BulkChangeSerializer(serializers.ModelSerializer):
    action = serializers.ChoiceField(BulkKind.choices, source="kind")

    class Meta:
        model = BulkChange
        fields = ["id", "action", "selected", "changed", "created_at"]


class BulkUndoneSerializer(serializers.Serializer):
    undone = serializers.IntegerField(help_text="Citations that have changed again since are left alone.")


class BulkChanges(ProjectView):
    role_to_write = Role.REVIEWER

    @extend_schema(
        summary="List your bulk changes that can be undone", responses=BulkChangeSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        changes = BulkChange.objects.filter(member=self.member).defer("arrays").order_by("-pk")
        return self.page(changes, BulkChangeSerializer)

    @extend_schema(
        summary="Tag, untag, assign or decide every citation that the query parameters select",
        parameters=[CitationFilterSerializer],
        request=BulkActionSerializer,
        responses={201: BulkChangeSerializer},
    )
    def post(self, request: Request) -> Response:
        # A misspelt or empty filter would otherwise select every citation.
        if ignored := request.query_params.keys() - chosen(request.query_params).keys():
            raise Refused(f"“{min(ignored)}” is empty or is not a filter, so nothing was changed.")
        change = bulk_changes.apply(self.member, request.query_params, **self.validated(BulkActionSerializer))
        return Response(BulkChangeSerializer(change).data, status=201)


class UndoBulkChange(ProjectView):
    role_to_write = Role.REVIEWER

    @extend_schema(summary="Undo a bulk change of yours", request=None, responses=BulkUndoneSerializer)
    def post(self, request: Request, change_id: int) -> Response:
        change = get_object_or_404(BulkChange, member=self.member, pk=change_id)
        return Response({"undone": bulk_changes.undo(self.member, change)})


urlpatterns = [
    path("projects/<int:project_id>/bulk-changes/", BulkChanges.as_view(), name="bulk_changes"),
    path(
        "projects/<int:project_id>/bulk-changes/<int:change_id>/undo/",
        UndoBulkChange.as_view(),
        name="undo_bulk_change",
    ),
]
