"""The list of full texts: what its filters select, and what the member may see of each."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models import QuerySet
from rest_framework import serializers

from screening import access
from screening.errors import Refused
from screening.ids import IdField
from screening.models.citations import Citation
from screening.models.full_texts import FullTextDecision, FullTextStatus, sought
from screening.models.notes import Tag
from screening.models.projects import ExclusionReason, Membership
from screening.queries.citations import citation_filter
from screening.queries.citations.notes import tags_on
from screening.queries.columns import grouped, ids_by, ids_of, sizes_among
from screening.queries.deciding.maybes import visible_queues
from screening.queries.full_text.outcomes import exclusions, reason_ids
from screening.rules import full_text_words as words
from screening.stages import FULL_TEXTS

STATUS_CHOICES = [(word, words.wording(word)) for word in words.STATUSES]
MINE_CHOICES = [*((word, words.wording(word)) for word in words.STORED_LABELS), ("none", "Not decided")]
PDF_CHOICES = [("present", "Present"), ("missing", "Missing")]
# These mean what they do in the citations list.
_BY_CITATION = ("q", "tag", "id")


class FullTextFilterSerializer(serializers.Serializer):
    """Every parameter is optional, and a full text must meet all that are given."""

    q = serializers.CharField(required=False, max_length=2000, help_text="Searches titles and abstracts.")
    status = serializers.ChoiceField(STATUS_CHOICES, required=False)
    mine = serializers.ChoiceField(MINE_CHOICES, required=False, help_text="Your own decision.")
    reason = IdField(required=False, help_text="Excluded for the reason with this id; when blind, by you.")
    pdf = serializers.ChoiceField(PDF_CHOICES, required=False)
    queue = IdField(required=False, help_text="In the own queue of the member with this id. For leads.")
    tag = IdField(required=False, help_text="Has the tag with this id.")
    id = serializers.ListField(
        child=IdField(), required=False, max_length=citation_filter.MAX_IDS, help_text="Only these citations."
    )


@dataclass(frozen=True)
class Row:
    full_text: FullTextStatus
    vote: FullTextDecision | None  # the member's own
    tags: list[Tag]
    status: str | None  # in the API's words; None when blind, unless it has been set aside
    reason: ExclusionReason | None  # for which it stands excluded; None when blind

    @property
    def citation(self) -> Citation:
        return self.full_text.citation


class FullTextListing:
    """Holds the ids alone. Slicing it, as a paginator does, fetches those rows."""

    def __init__(self, member: Membership, parameters: Mapping[str, Any], *, partial: bool = False) -> None:
        self.member = member
        self.given = citation_filter.chosen(parameters, FullTextFilterSerializer)
        if not access.sees_others(member) and self.given.get("status") in words.STORED_STATUSES:
            raise Refused("While screening is blind, you can filter only by your own decisions.")
        if "queue" in self.given and not member.is_lead:
            raise Refused("Only a lead can filter by a member's queue.")
        found = member.project.full_texts.filter(sought(member.project))
        if by_citation := {name: self.given[name] for name in _BY_CITATION if name in self.given}:
            matching = citation_filter.matching(member, by_citation, partial=partial)
            found = found.filter(pk__in=matching.values("pk"))
        self._all = ids_of(found)
        self._groups = _groups(member, found, self._all)
        self.ids: list[int] = self._selected().tolist()

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, page: slice) -> list[Row]:
        found = FullTextStatus.objects.filter(pk__in=self.ids[page]).select_related("citation")
        return rows(self.member, list(found.order_by("pk")))

    def counts(self, name: str) -> Counter[object]:
        """How many each value of this filter would select, with the other filters as they are."""
        return +Counter(sizes_among(self._selected(but=name), self._groups[name]))

    def _selected(self, but: str = "") -> np.ndarray:
        ids = self._all
        for name in self.given.keys() - {*_BY_CITATION, but}:
            ids = ids[np.isin(ids, self._groups[name].get(self.given[name], []))]
        return ids


def rows(member: Membership, full_texts: list[FullTextStatus]) -> list[Row]:
    ids = [each.pk for each in full_texts]
    own = FullTextDecision.objects.votes().filter(citation__in=ids, member=member)
    votes = {vote.citation_id: vote for vote in own.select_related("reason", "citation__full_text")}
    tags, reasons = tags_on(member, ids), _visible_reasons(member, ids)
    return [
        Row(
            each,
            votes.get(each.pk),
            tags[each.pk],
            _visible_status(member, each.status, each.state),
            reasons.get(each.pk),
        )
        for each in full_texts
    ]


def _visible_reasons(member: Membership, ids: list[int]) -> dict[int, ExclusionReason]:
    excluded = exclusions(member.project, ids) if access.sees_others(member) else {}
    return {pk: exclusion.reason for pk, exclusion in excluded.items() if exclusion.reason}


def _visible_status(member: Membership, status: str, state: str) -> str | None:
    word = words.status_word(status, state)
    return word if access.sees_others(member) or word in words.SET_ASIDE else None


def _groups(
    member: Membership, full_texts: QuerySet[FullTextStatus], ids: np.ndarray
) -> dict[str, dict[Any, np.ndarray]]:
    """For each value of each filter, the full texts that it selects."""
    own = FullTextDecision.objects.votes().filter(member=member)
    mine = {word: ids_of(own.filter(label=label), "citation") for label, word in words.LABEL_WORDS.items()}
    reasons = (
        reason_ids(member.project)
        if access.sees_others(member)
        else dict(own.values_list("citation", "reason"))
    )
    statuses = defaultdict(list)
    for (status, state), group in ids_by(full_texts, "status", "state").items():
        statuses[_visible_status(member, status, state)].append(group)
    with_pdf = ids_of(member.project.full_texts.exclude(article=None))
    return {
        "status": {word: np.concatenate(parts) for word, parts in statuses.items()},
        "mine": mine | {"none": ids[~np.isin(ids, np.concatenate([*mine.values()]))]},
        "reason": grouped(reasons.items()),
        "pdf": {"present": with_pdf, "missing": ids[~np.isin(ids, with_pdf)]},
        "queue": grouped(visible_queues(FULL_TEXTS, member).values_list("citation", "member")),
    }
