"""Taking the next citation, and deciding it."""

from math import isfinite

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.deciding import decisions, serving
from screening.api.base import StageView
from screening.formats import DETAILS
from screening.ids import IdField
from screening.models.assignments import AssignmentKind
from screening.models.citations import Citation
from screening.models.decisions import LABEL_CHOICES, Decision
from screening.models.notes import MAX_NOTE_LENGTH
from screening.models.projects import ExclusionReason, Role
from screening.queries.deciding.serving import Why, why_served


class CitationSerializer(serializers.ModelSerializer):
    """The bibliographic record alone, which any member may see."""

    authors = serializers.ListField(child=serializers.CharField())
    keywords = serializers.ListField(child=serializers.CharField())
    publication_types = serializers.ListField(child=serializers.CharField())
    registrations = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = Citation
        fields = [
            "id",
            "source_id",
            "title",
            "abstract",
            "authors",
            "keywords",
            "journal",
            "year",
            "doi",
            "pmid",
            *DETAILS,
        ]


class RequestIdSerializer(serializers.Serializer):
    request_id = serializers.UUIDField(
        required=False, help_text="Any UUID of your own. A request that repeats one changes nothing."
    )


class GroundsSerializer(serializers.Serializer):
    reason = serializers.PrimaryKeyRelatedField(
        queryset=ExclusionReason.objects.all(),
        pk_field=IdField(),
        required=False,
        allow_null=True,
    )
    note = serializers.CharField(required=False, allow_blank=True, max_length=MAX_NOTE_LENGTH)


class VoteSerializer(GroundsSerializer, RequestIdSerializer):
    label = serializers.ChoiceField(LABEL_CHOICES)  # type: ignore[assignment]
    seconds = serializers.FloatField(
        required=False, min_value=0, help_text="Default: the time since it was served."
    )

    def validate_seconds(self, seconds: float) -> float:
        if not isfinite(seconds):
            raise serializers.ValidationError("A valid number is required.")
        return seconds


class DecisionSerializer(serializers.ModelSerializer):
    class Meta:
        model = Decision
        fields = ["id", "citation", "label", "reason", "note", "seconds", "created_at"]


class SignedDecisionSerializer(DecisionSerializer):
    """Names people, so it is not for a blind member."""

    class Meta(DecisionSerializer.Meta):
        fields = [*DecisionSerializer.Meta.fields, "member", "stands_in_for"]


class WhySerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="lease (from the pool), pilot, maybe, assigned or machine_check.")
    note = serializers.CharField(help_text="From whoever passed a maybe on.")
    due = serializers.DateField(allow_null=True)


class ServedCitationSerializer(CitationSerializer):
    why = WhySerializer(read_only=True)

    class Meta(CitationSerializer.Meta):
        fields = [*CitationSerializer.Meta.fields, "why"]


# Made once, since building a serializer's fields takes longer than these routes' queries.
_as_served = ServedCitationSerializer().to_representation
_as_decision = DecisionSerializer().to_representation


class Next(StageView):
    role_to_write = Role.REVIEWER

    @extend_schema(
        summary="Your next citation, the same until you decide it",
        request=None,
        responses={200: ServedCitationSerializer, 204: None},
    )
    def post(self, request: Request) -> Response:
        if not (served := serving.serve(self.stage, self.member)):
            return Response(status=204)
        [citation] = served
        why = why_served(self.stage, self.member, [citation.pk]).get(
            citation.pk, Why(AssignmentKind.RESERVATION)
        )
        return Response(_as_served(vars(citation) | {"why": why}))


class Skip(StageView):
    role_to_write = Role.REVIEWER

    @extend_schema(summary="Skip a citation for now", request=None, responses={204: None})
    def post(self, request: Request, citation_id: int) -> Response:
        serving.skip(self.stage, self.member, self.citation(citation_id))
        return Response(status=204)


class OwnDecision(StageView):
    role_to_write = Role.REVIEWER
    takes: type[serializers.Serializer] = VoteSerializer
    answer = staticmethod(_as_decision)

    @extend_schema(summary="Decide a citation", request=VoteSerializer, responses=DecisionSerializer)
    def put(self, request: Request, citation_id: int) -> Response:
        citation = self.citation(citation_id)
        vote = decisions.decide(self.stage, self.member, citation, **self.validated(self.takes))
        return Response(self.answer(vote))

    @extend_schema(summary="Withdraw your decision", parameters=[RequestIdSerializer], responses={204: None})
    def delete(self, request: Request, citation_id: int) -> Response:
        citation = self.citation(citation_id)
        decisions.withdraw(self.stage, self.member, citation, **self.validated_query(RequestIdSerializer))
        return Response(status=204)


class UndoDecision(StageView):
    role_to_write = Role.REVIEWER

    @extend_schema(
        summary="Undo your latest act on a citation, bringing back the decision that it replaced",
        request=RequestIdSerializer,
        responses={204: None},
    )
    def post(self, request: Request, citation_id: int) -> Response:
        citation = self.citation(citation_id)
        decisions.undo(self.stage, self.member, citation, **self.validated(RequestIdSerializer))
        return Response(status=204)


urlpatterns = [
    path("projects/<int:project_id>/next/", Next.as_view(), name="next"),
    path("projects/<int:project_id>/citations/<int:citation_id>/skip/", Skip.as_view(), name="skip"),
    path(
        "projects/<int:project_id>/citations/<int:citation_id>/decision/",
        OwnDecision.as_view(),
        name="decision",
    ),
    path(
        "projects/<int:project_id>/citations/<int:citation_id>/decision/undo/",
        UndoDecision.as_view(),
        name="undo_decision",
    ),
]
