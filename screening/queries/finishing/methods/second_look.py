"""Which exclusions were read again, by whom, and what came of it."""

from collections.abc import Iterator

import numpy as np

from screening.models.decisions import Origin
from screening.queries.abstracts.second_looks import Findings, State, findings, looks, second_look
from screening.queries.deciding.second_looks import excluded_once
from screening.queries.finishing.methods.review import Review
from screening.queries.finishing.methods.text import Sentence, broken_down, clause, say

_WHO = {"by_colleague": "by another reviewer", "by_same_reviewer": "by the same reviewer"}


def sentences(review: Review) -> Iterator[Sentence]:
    if (
        not looks(review.project).exists()
        or not (found := findings(review.project, review.records)).looked_at
    ):
        return
    yield say(
        "second_look",
        "Of the records that one vote had excluded, Winnow listed those that it ranked as most likely to be "
        "relevant, and {records} {records:was|were} read again{who}.",
        records=found.looked_at,
        who=broken_down({name: getattr(found, name) for name in _WHO}, _WHO),
    )
    if unmixed := _unmixed(review):
        yield say(
            "second_look_unmixed",
            "For {records:record}, the second reviewer had no new records mixed in, and so could have "
            "inferred the first vote.",
            records=unmixed,
        )
    yield _outcome(found)
    yield from _ending(review)


def _unmixed(review: Review) -> int:
    """Looks that a colleague took after the last new citation that they were served."""
    rows = review.abstracts.own_rows
    # A change of mind keeps its origin, but is no new citation.
    votes = rows.where(rows.first_votes())
    is_look, served = votes.second_look & votes.having(Origin.RECHECK), votes.having(Origin.SERVED)
    unmixed = 0
    for member in np.unique(votes.member[is_look]):
        own = votes.member == member
        unmixed += int((is_look & own)[np.flatnonzero(served & own).max(initial=0) :].sum())
    return unmixed


def _outcome(found: Findings) -> Sentence:
    if not found.questioned:
        return say("second_look_agreed", "The second reading questioned no exclusion.")
    counts = {
        "mistakes": found.mistakes,
        "upheld": found.questioned - found.mistakes - found.unsettled,
        "unsettled": found.unsettled,
    }
    wordings = {
        "mistakes": "then judged relevant",
        "upheld": "still excluded",
        "unsettled": "not yet settled",
    }
    return say(
        "second_look_found",
        "The second reading questioned {questioned:exclusion} ({outcomes}).",
        questioned=found.questioned,
        outcomes=[clause(f"{{{name}}} {wordings[name]}", **counts) for name in counts if counts[name]],
    )


def _ending(review: Review) -> Iterator[Sentence]:
    status = second_look(review.lead)
    if status.state == State.DUE:
        yield say(
            "second_look_due",
            "The second look is not complete: {records:more record} {records:is|are} listed.",
            records=status.due,
        )
    elif status.state == State.STOPPED_PAYING and status.since_last_mistake:
        yield say(
            "second_look_stopped",
            "The second look ended by Winnow's rule of thumb, with no mistake among the last "
            "{records:record} of its list.",
            records=status.since_last_mistake,
        )
    once = excluded_once().filter(project=review.project).values_list("pk", flat=True)
    if others := len(review.records.intersection(once)):
        yield say(
            "second_look_others",
            "In all, {records:record} {records:remains|remain} excluded on one vote, with no second look.",
            records=others,
        )
