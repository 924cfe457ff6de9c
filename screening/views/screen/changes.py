"""Takes the changes in a page's outbox, one at a time. Each is safe to repeat.

The page reads 401, 403 and 404 as "wait for the right sign-in", so a change that can never be made gets 400.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening import access
from screening.actions.citations.clashes import TextClashError
from screening.actions.citations.editing import set_abstract
from screening.actions.citations.notes import save_note
from screening.actions.citations.tags import set_tag
from screening.actions.deciding import serving
from screening.actions.deciding.decisions import made_by_request
from screening.actions.deciding.outbox import ClashError, vote_as_seen
from screening.actions.duplicates.by_hand import mark_duplicate, unmerge
from screening.actions.full_text.seeking import set_state
from screening.actions.ranking.terms import label_term
from screening.api.notes import NoteTextSerializer
from screening.api.screening import VoteSerializer
from screening.api.tags import NamedTagSerializer
from screening.api.terms import TermSerializer
from screening.errors import Refused
from screening.ids import IdField
from screening.models.citations import Citation
from screening.models.decisions import LABEL_CHOICES
from screening.models.full_texts import MAX_PASSAGE_LENGTH, FullTextState
from screening.models.projects import Membership
from screening.queries.deciding.own_votes import own_votes
from screening.queries.duplicates.carried import earlier_votes
from screening.queries.full_text.reading import work_resting_on_votes
from screening.rules.consensus import Label
from screening.stages import ABSTRACTS, FULL_TEXTS, Stage
from screening.views.screen.owner import OwnedView

MAX_PAGE = 100_000


class OnCitation(serializers.Serializer):
    citation = IdField()


class OnVote(OnCitation):
    request_id = serializers.UUIDField()
    seen = serializers.ChoiceField(LABEL_CHOICES, allow_null=True)
    overrule = serializers.BooleanField(default=False)


class Vote(OnVote, VoteSerializer):
    pass


class Undo(OnVote):
    withdraw = serializers.BooleanField(default=True)  # which is what an undo from release 1.0.0 means


class OnText(OnCitation):
    seen = serializers.CharField(required=False, allow_blank=True)


class Note(OnText, NoteTextSerializer):
    kind = serializers.CharField()


class Tagging(OnCitation, NamedTagSerializer):
    on = serializers.BooleanField()


class Abstract(OnText):
    text = serializers.CharField()


class Duplicate(OnCitation):
    of = IdField()


class AbstractVote(Vote):
    warned = serializers.BooleanField(default=False)  # of full-text work


class AbstractUndo(Undo):
    warned = serializers.BooleanField(default=False)


class FullTextVote(Vote):
    passage = serializers.CharField(required=False, allow_blank=True, max_length=MAX_PASSAGE_LENGTH)
    page = serializers.IntegerField(required=False, allow_null=True, min_value=1, max_value=MAX_PAGE)


class Mark(OnCitation):
    state = serializers.ChoiceField(FullTextState.choices)


def vote_on_abstract(member: Membership, citation: Citation, *, warned: bool, **change: Any) -> None:
    """The page warns first if it knows of full-text work, but that may have begun since it asked."""
    if not (warned or change["overrule"]) and reverses_work(member, citation, change):
        raise ClashError(
            "Work on its full text has begun. It is kept, but counts only while the citation is relevant."
        )
    vote_as_seen(ABSTRACTS, member, citation, **change)


def reverses_work(member: Membership, citation: Citation, change: dict[str, Any]) -> bool:
    if citation.status != Label.RELEVANT or not work_resting_on_votes(member, [citation.pk]):
        return False
    standing = own_votes(ABSTRACTS, member, [citation.pk]).get(citation.pk)
    if (
        not standing
        or standing.label == Label.IRRELEVANT
        or made_by_request(ABSTRACTS, member, change["request_id"])
    ):
        return False
    label = change.get("label")
    if not label and not change["withdraw"]:
        restored = earlier_votes(ABSTRACTS, member, [citation.pk])[citation.pk][0]
        label = restored.label if restored else None
    return label not in (standing.label, Label.RELEVANT)


Actions = dict[str, tuple[type[serializers.Serializer], Callable[..., Any]]]

IN_EVERY_STAGE: Actions = {
    "note": (Note, save_note),
    "tag": (Tagging, set_tag),
    "term": (TermSerializer, label_term),
}
ACTIONS: dict[Stage, Actions] = {
    ABSTRACTS: {
        "decide": (AbstractVote, vote_on_abstract),
        "undo": (AbstractUndo, vote_on_abstract),
        "skip": (OnCitation, partial(serving.skip, ABSTRACTS)),
        "abstract": (Abstract, set_abstract),
        "duplicate": (Duplicate, mark_duplicate),
        "unmerge": (OnCitation, unmerge),
        **IN_EVERY_STAGE,
    },
    FULL_TEXTS: {
        "decide": (FullTextVote, partial(vote_as_seen, FULL_TEXTS)),
        "undo": (Undo, partial(vote_as_seen, FULL_TEXTS)),
        "skip": (OnCitation, partial(serving.skip, FULL_TEXTS)),
        "mark": (Mark, set_state),
        **IN_EVERY_STAGE,
    },
}


class Change(serializers.Serializer):
    action = serializers.CharField()

    def validate_action(self, action: str) -> str:
        if action not in ACTIONS[self.context["stage"]]:
            raise serializers.ValidationError("This page has no such action.")
        return action


class Save(OwnedView):
    def post(self, request: Request) -> Response:
        serializer, act = ACTIONS[self.stage][self.validated(Change, context={"stage": self.stage})["action"]]
        change = self.validated(serializer)
        try:
            cited = {key: self.citation(change[key]) for key in change.keys() & {"citation", "of"}}
            act(self.member, **change | cited)
        except Http404:
            raise Refused("The citation is no longer in this project.") from None
        except PermissionDenied as error:
            raise Refused(str(error)) from None
        except TextClashError as clash:
            return Response({"detail": str(clash), "theirs": clash.theirs}, status=409)
        except ClashError as clash:
            return Response({"detail": str(clash)}, status=409)
        return Response({})

    def citation(self, citation_id: int) -> Citation:
        if self.stage is FULL_TEXTS:
            return access.full_text(self.member, citation_id).citation
        return access.citation(self.member, citation_id)
