"""Which key papers the searches found, and what the stopping rules made of them."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from screening.queries.finishing.first_decisions import NEVER
from screening.queries.finishing.methods.review import Review
from screening.queries.finishing.methods.text import Sentence, clause, say
from screening.queries.lookups.key_papers import FOUND, OTHER_METHOD, Checked, checked


def listed(review: Review) -> list[Checked]:
    """None in an update that added none to the previous version's."""
    papers = review.project.key_papers.all()
    return checked(review.lead) if any(review.includes(each.added_at) for each in papers) else []


def sentences(review: Review, papers: list[Checked]) -> Iterator[Sentence]:
    if not papers:
        return
    outcomes = Counter(each.outcome for each in papers)
    together = ", in this and the previous version together," * review.round.is_update
    yield say(
        "key_papers",
        f"The team listed {{papers:key paper}} to test the searches. Databases and registers{together} gave "
        "{found} of these{others}.",
        papers=len(papers),
        found=outcomes[FOUND],
        others=clause(
            ", and other methods {by_other_methods} more" * bool(outcomes[OTHER_METHOD]),
            by_other_methods=outcomes[OTHER_METHOD],
        ),
    )


def hand_picked(review: Review, papers: list[Checked]) -> Iterator[Sentence]:
    """One that Winnow served to its first reader counts as any other record does."""
    if not len((own := review.own.among([*{each.citation.pk for each in papers if each.citation}])).ids):
        return
    first = review.first_decisions
    picked = np.isin(first.pool.ids, own.ids) & (first.at != NEVER) & ~first.drawn & ~first.any_imported
    if count := int(picked.sum()):
        yield say(
            "key_papers_picked",
            "Of the key papers, {papers} {papers:was|were} hand-picked for a decision, so no stopping rule "
            "counts {papers:it|them} as found by the ranking.",
            papers=count,
        )
