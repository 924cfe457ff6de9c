"""The first stage's routes for deciding, as the second stage has them: in its words, and with a passage."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers

from screening.api import assignments, conflicts, dashboard, screening
from screening.api.base import OfFullTexts
from screening.models.full_texts import MAX_PAGE, MAX_PASSAGE_LENGTH, FullTextDecision
from screening.rules.full_text_words import STORED_LABELS


class FullTextVerdictSerializer(screening.GroundsSerializer):
    label = serializers.ChoiceField(list(STORED_LABELS))  # type: ignore[assignment]
    passage = serializers.CharField(
        default="", allow_blank=True, max_length=MAX_PASSAGE_LENGTH, help_text="The words that it rests on."
    )
    page = serializers.IntegerField(
        default=None, allow_null=True, min_value=1, max_value=MAX_PAGE, help_text="Of the PDF, from 1."
    )

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if (given["label"] == "exclude") != bool(given.get("reason")):
            raise serializers.ValidationError(
                {"reason": "Exclude needs an id from reasons/, and include none."}
            )
        return given | {"label": STORED_LABELS[given["label"]]}


class FullTextVoteSerializer(FullTextVerdictSerializer, screening.VoteSerializer):
    pass


class FullTextDecisionSerializer(serializers.ModelSerializer):
    label = serializers.CharField(source="word", help_text="include or exclude.")  # type: ignore[assignment]
    on_earlier_pdf = serializers.BooleanField(help_text="The PDF has been replaced or removed since.")

    class Meta:
        model = FullTextDecision
        fields = [*screening.DecisionSerializer.Meta.fields, "passage", "page", "on_earlier_pdf"]


class SignedFullTextDecisionSerializer(FullTextDecisionSerializer):
    """Names people, so it is not for a blind member."""

    class Meta(FullTextDecisionSerializer.Meta):
        fields = [*FullTextDecisionSerializer.Meta.fields, "member"]


class FullTextOpinionSerializer(conflicts.OpinionSerializer):
    decision = SignedFullTextDecisionSerializer()  # type: ignore[assignment]


class FullTextCaseSerializer(conflicts.CaseSerializer):
    votes = FullTextOpinionSerializer(many=True)
    ruling = FullTextOpinionSerializer(allow_null=True)


@extend_schema_view(post=extend_schema(summary="Your next full text, the same until you decide it"))
class Next(OfFullTexts, screening.Next):
    pass


@extend_schema_view(post=extend_schema(summary="Skip a full text for now"))
class Skip(OfFullTexts, screening.Skip):
    pass


@extend_schema_view(
    put=extend_schema(
        summary="Include or exclude a full text",
        request=FullTextVoteSerializer,
        responses=FullTextDecisionSerializer,
    )
)
class OwnDecision(OfFullTexts, screening.OwnDecision):
    takes = FullTextVoteSerializer
    answer = staticmethod(FullTextDecisionSerializer().to_representation)


@extend_schema_view(post=extend_schema(summary="Undo your latest act on a full text"))
class UndoDecision(OfFullTexts, screening.UndoDecision):
    pass


@extend_schema_view(
    put=extend_schema(
        summary="Rule on a full text",
        request=FullTextVerdictSerializer,
        responses=SignedFullTextDecisionSerializer,
    )
)
class Ruling(OfFullTexts, conflicts.Ruling):
    takes = FullTextVerdictSerializer
    gives = SignedFullTextDecisionSerializer


class UndoRuling(OfFullTexts, conflicts.UndoRuling):
    pass


@extend_schema_view(get=extend_schema(responses=FullTextCaseSerializer(many=True)))
class Conflicts(OfFullTexts, conflicts.Conflicts):
    gives = FullTextCaseSerializer


@extend_schema_view(
    get=extend_schema(summary="List a member's own queue of full texts"),
    post=extend_schema(summary="Assign full texts to a member, taking them from colleagues if need be"),
    delete=extend_schema(summary="Take back assigned full texts"),
)
class Assignments(OfFullTexts, assignments.Assignments):
    pass


@extend_schema_view(get=extend_schema(summary="Which full texts wait for you"))
class Awaiting(OfFullTexts, dashboard.Awaiting):
    pass


_ALL = "projects/<int:project_id>/full-texts/"
_ONE = f"{_ALL}<int:full_text_id>/"
urlpatterns = [
    path(f"{_ALL}next/", Next.as_view(), name="next_full_text"),
    path(f"{_ALL}awaiting/", Awaiting.as_view(), name="full_texts_awaiting"),
    path(f"{_ALL}conflicts/", Conflicts.as_view(), name="full_text_conflicts"),
    path(f"{_ALL}members/<int:member_id>/assignments/", Assignments.as_view(), name="full_text_assignments"),
    path(f"{_ONE}skip/", Skip.as_view(), name="skip_full_text"),
    path(f"{_ONE}decision/", OwnDecision.as_view(), name="full_text_decision"),
    path(f"{_ONE}decision/undo/", UndoDecision.as_view(), name="undo_full_text_decision"),
    path(f"{_ONE}ruling/", Ruling.as_view(), name="full_text_ruling"),
    path(f"{_ONE}ruling/undo/", UndoRuling.as_view(), name="undo_full_text_ruling"),
]
