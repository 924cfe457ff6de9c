"""What was removed before screening, and by whom."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from screening.models.citations import Citation
from screening.models.duplicates import BY_HAND
from screening.queries.columns import places_in
from screening.queries.duplicates.clusters import doubtful_pairs
from screening.queries.finishing.methods.review import Review
from screening.queries.finishing.methods.text import Sentence, broken_down, say


class Removed(NamedTuple):
    before_import: int  # as a lead stated
    automatically: int
    by_hand: int


def removed(review: Review) -> Removed:
    searches = review.identification.current
    duplicates = set[int]().union(*(each.duplicates for each in searches))
    copies = review.project.citations.exclude(duplicate_of=None).values("pk")
    links = Citation.objects.filter(pk__in=copies, merge_reason=BY_HAND)
    # The record that counts for a publication may be the copy, and then the duplicate is its primary.
    marked = {pk if pk in duplicates else of for pk, of in links.values_list("pk", "duplicate_of")}
    # A citation search leaves out what the project has by the same matching.
    stated = sum(each.search.duplicates_removed for each in searches if each.search.pk not in review.seeds)
    return Removed(
        stated,
        len(duplicates - marked) + sum(each.duplicates_before_import for each in searches) - stated,
        len(duplicates & marked),
    )


def sentences(review: Review, counts: Removed) -> Iterator[Sentence]:
    searches = review.identification.current
    ways = {
        "before_import": "before import into Winnow",
        "automatically": "by Winnow's automatic matching of identifiers and bibliographic details",
        "by_hand": "on a reviewer's judgement",
    }
    if total := sum(counts):
        yield say(
            "duplicates",
            "In all, {duplicates:duplicate} {duplicates:was|were} removed{ways}.",
            duplicates=total,
            ways=broken_down(counts._asdict(), ways),
        )
    elif searches:
        yield say("no_duplicates", "No duplicates were removed in Winnow.")
    if known := sum(len(each.known) for each in searches):
        yield say("known", "Of these, {records} had been identified for the previous version.", records=known)
    yield from _doubts(review)
    if other := sum(each.search.removed_for_other_reasons for each in searches):
        yield say(
            "removed_for_other_reasons",
            "A further {records:record} {records:was|were} removed before import for other reasons.",
            records=other,
        )


def _doubts(review: Review) -> Iterator[Sentence]:
    rows = doubtful_pairs(review.project).values_list("first", "second", "distinct")
    pairs = np.array(list(rows), np.int64).reshape(-1, 3)
    is_own = (places_in(review.own.ids, pairs[:, :2]) >= 0).any(axis=1)
    judged = pairs[is_own, 2].astype(bool).tolist()
    if kept := judged.count(True):
        yield say("kept_apart", "Reviewers kept both records of {pairs:similar pair}.", pairs=kept)
    if waiting := judged.count(False):
        yield say(
            "doubtful_pairs",
            "No one has yet judged {pairs:pair} of possible duplicates.",
            pairs=waiting,
        )
