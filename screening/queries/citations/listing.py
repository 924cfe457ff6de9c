"""The citations list: what a filter selects, in order, with what the member may see of each."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models import F, OrderBy
from django.db.models.functions import Lower, Substr

from screening import access
from screening.errors import Refused
from screening.models.citations import Citation
from screening.models.decisions import Decision
from screening.models.notes import Tag
from screening.models.projects import Membership
from screening.queries.citations.citation_filter import in_table_order, matching
from screening.queries.citations.notes import tags_on
from screening.queries.columns import columns, ids_of
from screening.queries.ranking.predictions import Predictions, predictions
from screening.queries.ranking.state import full_order
from screening.stages import ABSTRACTS

SORTS = {
    "imported": "Order of import",
    "probability": "Most likely relevant",
    "improbability": "Least likely relevant",
    "decided": "Your latest votes",
    "newest": "Newest first",
    "oldest": "Oldest first",
    "title": "Title, A to Z",
}
_BY_MODEL = ("probability", "improbability")
_IN_DATABASE: dict[str, OrderBy] = {
    "newest": F("year").desc(nulls_last=True),
    "oldest": F("year").asc(nulls_last=True),
    "title": Lower(Substr("title", 1, 60)).asc(),
}


@dataclass(frozen=True)
class Probability:
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Row:
    citation: Citation
    vote: Decision | None  # the member's own
    tags: list[Tag]
    status: str | None  # None when blind, like the probability
    probability: Probability | None
    withheld: bool  # from a blind lead, until they vote


def sorts_for(member: Membership) -> dict[str, str]:
    return {key: name for key, name in SORTS.items() if key not in _BY_MODEL or access.sees_others(member)}


class Listing:
    """Holds the ids alone. Slicing it, as a paginator does, fetches those rows."""

    def __init__(self, member: Membership, parameters: Mapping[str, Any], *, partial: bool = False) -> None:
        sort = parameters.get("sort") or "imported"
        if sort not in (offered := sorts_for(member)):
            raise Refused(f"You can sort by: {', '.join(offered)}.")
        self.member = member
        self.predicted = _visible_predictions(member)
        found = matching(member, parameters, partial=partial)
        if sort in _IN_DATABASE:
            ordered = in_table_order(found).order_by(_IN_DATABASE[sort], "pk")
            self.ids = np.fromiter(ordered.values_list("pk", flat=True), np.int64)
        else:
            ids = ids_of(found)
            self.ids = ids if sort == "imported" else ids[np.argsort(-self._keys(sort, ids), kind="stable")]

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, page: slice) -> list[Row]:
        ids = self.ids[page].tolist()
        found = Citation.objects.defer("original", "as_imported").in_bulk(ids)
        return _rows(self.member, [found[pk] for pk in ids if pk in found], self.predicted)

    def among(self, ids: np.ndarray) -> list[int]:
        """Those of these citations that it lists, on any page."""
        return self.ids[np.isin(self.ids, ids)].tolist()

    def _keys(self, sort: str, ids: np.ndarray) -> np.ndarray:
        """Higher comes first, and NaN last."""
        if sort == "decided":
            return _look_up(ids, *columns(self.member.decisions.votes(), "citation", "pk"))
        if self.predicted:
            keys = _look_up(ids, self.predicted.ids, self.predicted.probability)
        elif order := full_order(self.member.project):
            keys = _look_up(ids, order.ids, order.scores)
        else:
            keys = np.zeros(len(ids))
        withheld = access.withheld(ABSTRACTS, self.member).values_list("pk", flat=True)
        keys[np.isin(ids, list(withheld))] = np.nan  # the model has learnt from their votes
        return keys if sort == "probability" else -keys


def row(member: Membership, citation: Citation) -> Row:
    return _rows(member, [citation], _visible_predictions(member))[0]


def _visible_predictions(member: Membership) -> Predictions | None:
    return predictions(member.project) if access.sees_others(member) else None


def _rows(member: Membership, citations: list[Citation], predicted: Predictions | None) -> list[Row]:
    ids = [citation.pk for citation in citations]
    own = Decision.objects.votes().filter(citation__in=ids, member=member).select_related("reason")
    votes = {vote.citation_id: vote for vote in own}
    tags, withheld = tags_on(member, ids), access.withheld_among(member, ids, ABSTRACTS)
    return [
        Row(
            citation,
            votes.get(citation.pk),
            tags[citation.pk],
            citation.status if access.sees_status(member, citation.status, citation.pk in withheld) else None,
            _probability(predicted, citation.pk) if predicted and citation.pk not in withheld else None,
            citation.pk in withheld,
        )
        for citation in citations
    ]


def _probability(predicted: Predictions, citation_id: int) -> Probability | None:
    place = np.searchsorted(predicted.ids, citation_id)
    if place == len(predicted.ids) or predicted.ids[place] != citation_id:
        return None
    return Probability(
        *(float(part[place]) for part in (predicted.probability, predicted.low, predicted.high))
    )


def _look_up(ids: np.ndarray, known: np.ndarray, values: np.ndarray) -> np.ndarray:
    _, wanted, given = np.intersect1d(ids, known, assume_unique=True, return_indices=True)
    found = np.full(len(ids), np.nan)
    found[wanted] = values[given]
    return found
