"""Conflicts, and the rulings that settle them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.deciding import rulings
from screening.api.base import Pagination, StageView
from screening.api.screening import (
    CitationSerializer,
    GroundsSerializer,
    RequestIdSerializer,
    SignedDecisionSerializer,
)
from screening.models.citations import Citation
from screening.models.discussions import Comment
from screening.models.projects import Role
from screening.queries.deciding.cases import Case, conflict_cases
from screening.queries.deciding.conflicts import ConflictList, conflict_list
from screening.queries.deciding.resolutions import Resolution, resolution_of
from screening.queries.deciding.resolvers import require_part


def described_page(
    request: Request,
    rows: QuerySet,
    describe: Callable[[list], list],
    serializer: type[serializers.Serializer],
) -> Response:
    """Like `View.page`, for a list whose details are read a page at a time."""
    paginator = Pagination()
    page = describe(paginator.paginate_queryset(rows, request) or [])
    return paginator.get_paginated_response(serializer(page, many=True).data)


class OpinionSerializer(serializers.Serializer):
    decision = SignedDecisionSerializer()
    note = serializers.CharField(help_text="The decision's note, with the voter's notes on the citation.")


class CommentSerializer(serializers.ModelSerializer):
    label = serializers.CharField(source="word", help_text="What it proposes, or empty.")  # type: ignore[assignment]

    class Meta:
        model = Comment
        fields = ["id", "member", "text", "label", "reason", "withdrawn", "created_at"]


class CaseSerializer(serializers.Serializer):
    citation = CitationSerializer()
    votes = OpinionSerializer(many=True)
    ruling = OpinionSerializer(allow_null=True)
    resolution = serializers.SerializerMethodField(help_text=f"Of the ruling: {', '.join(Resolution)}.")
    waiting_for = serializers.SerializerMethodField(
        help_text="The members who must act next. Empty for the leads, and null unless it is a conflict."
    )
    proposal = CommentSerializer(allow_null=True)
    withheld = serializers.BooleanField(help_text="You are a blind lead: its votes show once you vote.")

    def get_resolution(self, case: Case) -> str | None:
        return resolution_of(case.ruling.decision.origin) if case.ruling else None

    def get_waiting_for(self, case: Case) -> list[int] | None:
        return None if case.waiting_for is None else [member.pk for member in case.waiting_for]


class ConflictListSerializer(serializers.Serializer):
    show = serializers.ChoiceField(ConflictList.choices, default=ConflictList.CONFLICTS)


class RulingSerializer(GroundsSerializer):
    label = serializers.CharField(help_text="relevant or irrelevant.")  # type: ignore[assignment]


class ResolverView(StageView):
    """For leads, and for reviewers too where the project lets them resolve conflicts."""

    role_to_write = Role.REVIEWER

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        require_part(self.member)


class Conflicts(ResolverView):
    gives: type[serializers.Serializer] = CaseSerializer

    @extend_schema(
        summary="List what awaits a ruling, or has had one",
        parameters=[ConflictListSerializer],
        responses=CaseSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        listed = conflict_list(self.stage, self.member, self.validated_query(ConflictListSerializer)["show"])
        return described_page(
            request,
            Citation.objects.filter(pk__in=listed).order_by("pk"),
            partial(conflict_cases, self.stage, self.member),
            self.gives,
        )


class Ruling(ResolverView):
    takes: type[serializers.Serializer] = RulingSerializer
    gives: type[serializers.Serializer] = SignedDecisionSerializer

    @extend_schema(summary="Rule on a citation", request=RulingSerializer, responses=SignedDecisionSerializer)
    def put(self, request: Request, citation_id: int) -> Response:
        citation = self.citation(citation_id)
        ruling = rulings.rule(self.stage, self.member, citation, **self.validated(self.takes))
        return Response(self.gives(ruling).data)

    @extend_schema(summary="Withdraw the ruling", responses={204: None})
    def delete(self, request: Request, citation_id: int) -> Response:
        rulings.withdraw_ruling(self.stage, self.member, self.citation(citation_id))
        return Response(status=204)


class UndoRuling(ResolverView):
    @extend_schema(
        summary="Undo the latest ruling or withdrawal, bringing back the ruling that it replaced",
        request=RequestIdSerializer,
        responses={204: None},
    )
    def post(self, request: Request, citation_id: int) -> Response:
        citation = self.citation(citation_id)
        rulings.undo_ruling(self.stage, self.member, citation, **self.validated(RequestIdSerializer))
        return Response(status=204)


urlpatterns = [
    path("projects/<int:project_id>/conflicts/", Conflicts.as_view(), name="conflicts"),
    path("projects/<int:project_id>/citations/<int:citation_id>/ruling/", Ruling.as_view(), name="ruling"),
    path(
        "projects/<int:project_id>/citations/<int:citation_id>/ruling/undo/",
        UndoRuling.as_view(),
        name="undo_ruling",
    ),
]
