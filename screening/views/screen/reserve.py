"""The citations ahead of the reviewer, and those behind."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.deciding.serving import serve
from screening.ids import IdField
from screening.queries.citations.notes import visible_tags
from screening.queries.deciding.own_votes import latest_votes, reserve_size
from screening.queries.deciding.serving import in_order, queue_size
from screening.views.screen.cards import CARDS, Cards, named
from screening.views.screen.owner import OwnedView
from screening.views.screen.protocol import protocol_version

HISTORY_STEP = 10
MAX_TAGS_OFFERED = 500


class QueueSerializer(serializers.Serializer):
    keep = serializers.ListField(child=IdField(), max_length=100, default=list)  # pinned, in order
    also = serializers.ListField(child=IdField(), max_length=100, default=list)  # others to bring up to date
    have = serializers.ListField(child=IdField(), max_length=100, default=list)  # rendered under `version`
    version = serializers.CharField(allow_blank=True, default="")
    recount = serializers.BooleanField(default=False)
    history = serializers.BooleanField(default=False)
    leaving = serializers.BooleanField(default=False)  # frees the reserve for colleagues
    peek = serializers.BooleanField(default=False)  # asks only whether the own queue or the protocol changed


class HistorySerializer(serializers.Serializer):
    before = IdField()


class Queue(OwnedView):
    def post(self, request: Request) -> Response:
        asked, member, stage = self.validated(QueueSerializer), self.member, self.stage
        if asked["peek"]:
            return Response(
                {"queued": queue_size(stage, member), "protocol": protocol_version(member.project)}
            )
        if asked["leaving"]:
            serve(stage, member, len(asked["keep"]), asked["keep"])
            return Response(status=204)
        queued = queue_size(stage, member)  # first, so that the page misses no change
        served = serve(stage, member, max(reserve_size(stage, member), len(asked["keep"]) + 1), asked["keep"])
        order = [citation.pk for citation in served]
        others = in_order(member, [pk for pk in asked["keep"] + asked["also"] if pk not in order])
        cards = CARDS[stage](member)
        return Response(
            {
                "order": order,
                "queued": queued,
                "protocol": protocol_version(member.project),
                "cards": cards.of(
                    served + others, asked["have"] if asked["version"] == cards.version else ()
                ),
                "version": cards.version,
                "tags": [named(tag) for tag in visible_tags(member)[:MAX_TAGS_OFFERED]],
                "history": _history(cards) if asked["history"] else None,
                "progress": cards.progress() if asked["recount"] or not asked["keep"] else None,
                "importing": not served and cards.are_being_imported(),
            }
        )


class History(OwnedView):
    def post(self, request: Request) -> Response:
        return Response(_history(CARDS[self.stage](self.member), **self.validated(HistorySerializer)))


def _history(cards: Cards, before: int | None = None) -> dict[str, Any]:
    votes = latest_votes(cards.stage, cards.member, HISTORY_STEP, before)
    return {
        "cards": cards.of(in_order(cards.member, [vote.citation_id for vote in votes])),
        "earlier": votes[-1].pk if len(votes) == HISTORY_STEP else None,
    }
