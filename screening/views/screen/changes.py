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
from screening.actions.deciding.outbox import ClashError, vote_as_seen
from screening.actions.duplicates.by_hand import mark_duplicate, unmerge
from screening.actions.ranking.terms import label_term
from screening.api.notes import NoteTextSerializer
from screening.api.screening import VoteSerializer
from screening.api.tags import NamedTagSerializer
from screening.api.terms import TermSerializer
from screening.errors import Refused
from screening.ids import IdField
from screening.models.decisions import LABEL_CHOICES
from screening.stages import ABSTRACTS
from screening.views.screen.owner import OwnedView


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


ACTIONS: dict[str, tuple[type[serializers.Serializer], Callable[..., Any]]] = {
    "decide": (Vote, partial(vote_as_seen, ABSTRACTS)),
    "undo": (Undo, partial(vote_as_seen, ABSTRACTS)),
    "skip": (OnCitation, partial(serving.skip, ABSTRACTS)),
    "note": (Note, save_note),
    "tag": (Tagging, set_tag),
    "term": (TermSerializer, label_term),
    "abstract": (Abstract, set_abstract),
    "duplicate": (Duplicate, mark_duplicate),
    "unmerge": (OnCitation, unmerge),
}


class Change(serializers.Serializer):
    action = serializers.ChoiceField(list(ACTIONS))


class Save(OwnedView):
    def post(self, request: Request) -> Response:
        serializer, act = ACTIONS[self.validated(Change)["action"]]
        change = self.validated(serializer)
        try:
            cited = {
                key: access.citation(self.member, change[key]) for key in change.keys() & {"citation", "of"}
            }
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
