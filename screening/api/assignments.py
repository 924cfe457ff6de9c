"""Members' own queues: fixed assignments and routed maybes."""

from functools import partial

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.deciding import assignments
from screening.api.base import StageView
from screening.api.conflicts import described_page
from screening.api.members import MemberView
from screening.api.screening import SignedDecisionSerializer
from screening.api.serializers import StrictSerializer
from screening.errors import Refused
from screening.ids import IdField
from screening.models.assignments import Assignment
from screening.queries.deciding import maybes
from screening.stages import ABSTRACTS

MAX_IDS = 10_000


class QueuedSerializer(serializers.ModelSerializer):
    kind = serializers.CharField(help_text="pilot, maybe, conflict, assigned or machine_check.")

    class Meta:
        model = Assignment
        fields = ["citation", "kind", "due", "created_at"]


class AssignSerializer(serializers.Serializer):
    citations = serializers.ListField(child=IdField(), min_length=1, max_length=MAX_IDS)
    due = serializers.DateField(required=False, allow_null=True)


class UnassignSerializer(StrictSerializer):
    citation = serializers.ListField(child=IdField(), required=False, help_text="Default: all of them.")


class MovedSerializer(serializers.Serializer):
    ids = serializers.ListField(child=IdField(), help_text="The citations or votes that went to the member.")


class MaybeSerializer(serializers.Serializer):
    vote = SignedDecisionSerializer()
    note = serializers.CharField()
    holder = serializers.IntegerField(
        source="assignee.pk", allow_null=True, help_text="A member's id; null while it is on the leads' list."
    )


class ReassignSerializer(serializers.Serializer):
    votes = serializers.ListField(child=IdField(), min_length=1, max_length=MAX_IDS)
    member = IdField()


class Assignments(StageView, MemberView):
    @extend_schema(summary="List a member's own queue", responses=QueuedSerializer(many=True))
    def get(self, request: Request, member_id: int) -> Response:
        return self.page(
            maybes.visible_queues(self.stage, self.member)
            .filter(member=self.colleague(member_id))
            .order_by("pk"),
            QueuedSerializer,
        )

    @extend_schema(
        summary="Assign citations to a member, taking them from colleagues if need be",
        request=AssignSerializer,
        responses=MovedSerializer,
    )
    def post(self, request: Request, member_id: int) -> Response:
        colleague, given = self.colleague(member_id), self.validated(AssignSerializer)
        moves = assignments.assign(
            self.stage, self.member, colleague, given["citations"], due=given.get("due")
        )
        return Response({"ids": [move.citation for move in moves]})

    @extend_schema(
        summary="Return assigned citations to the pool",
        parameters=[UnassignSerializer],
        responses={204: None},
    )
    def delete(self, request: Request, member_id: int) -> Response:
        if request.data:
            raise Refused("Name the citations in the query, as ?citation=ID. Nothing was changed.")
        ids = self.validated_query(UnassignSerializer).get("citation")
        assignments.unassign(self.stage, self.member, self.colleague(member_id), ids)
        return Response(status=204)


class Maybes(MemberView):
    @extend_schema(summary="List the open maybes, oldest first", responses=MaybeSerializer(many=True))
    def get(self, request: Request) -> Response:
        return described_page(
            request,
            maybes.waiting_maybes(ABSTRACTS, self.member),
            partial(maybes.described, ABSTRACTS),
            MaybeSerializer,
        )

    @extend_schema(summary="Hand maybes to a member", request=ReassignSerializer, responses=MovedSerializer)
    def post(self, request: Request) -> Response:
        given = self.validated(ReassignSerializer)
        ids = assignments.reassign_maybes(
            ABSTRACTS, self.member, self.colleague(given["member"]), given["votes"]
        )
        return Response({"ids": ids})


urlpatterns = [
    path(
        "projects/<int:project_id>/members/<int:member_id>/assignments/",
        Assignments.as_view(),
        name="assignments",
    ),
    path("projects/<int:project_id>/maybes/", Maybes.as_view(), name="maybes"),
]
