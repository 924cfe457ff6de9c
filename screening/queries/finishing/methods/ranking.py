"""The order in which the records were served, and the models that made it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from learning.fitted import Fitted
from learning.options import Basis, Ordering
from screening.models.assignments import PilotCitation
from screening.models.decisions import Origin
from screening.queries.columns import first_rows, microseconds, places_in, time_of
from screening.queries.deciding.history import Acts
from screening.queries.finishing.first_decisions import NEVER
from screening.queries.finishing.methods import model
from screening.queries.finishing.methods.references import WALLACE_2012
from screening.queries.finishing.methods.review import Review
from screening.queries.finishing.methods.text import Sentence, clause, say
from screening.queries.finishing.timeline import Period, orderings, value_at
from screening.queries.ranking.model_periods import fitted_in

UNTRAINED = "untrained"
ORDERS: dict[str, str] = {
    UNTRAINED: "before a trained model had ranked them",
    Ordering.RELEVANCE: "in order of predicted relevance",
    Ordering.RANDOM: "in random order",
    Ordering.UNCERTAINTY: "by uncertainty sampling",
    Ordering.COFEATURE: "by CoFeature active learning ({wallace})",
    Ordering.COFEATURE_CWSVM: "by CoFeature active learning with a CW-SVM as second view ({wallace})",
    Ordering.VALUE_PER_SECOND: "by predicted relevance per second of reading",
}
# The other orderings fit models of their own, and make no use of the score.
BY_SCORE = (Ordering.RELEVANCE, Ordering.VALUE_PER_SECOND)


@dataclass(frozen=True)
class Served:
    """Counts of the records that Winnow chose for their first reader."""

    orders: Counter[str] = field(default_factory=Counter)
    models: Counter[Fitted | None] = field(default_factory=Counter)  # None where there is no record of it
    untrained: Counter[Fitted] = field(default_factory=Counter)  # what made the order without a model

    @property
    def ranked(self) -> int:
        return self.orders.total() - self.orders[UNTRAINED] - self.orders[Ordering.RANDOM]


def served(review: Review) -> Served:
    project, found = review.project, Served()
    chosen = orderings(project)
    recorded = [Period(period.since, fitted_in(period)) for period in project.model_periods.all()]
    unknown = Period(project.created_at, None)
    fits = [unknown, *recorded]
    trained = [unknown, *(each for each in recorded if not each.value or each.value.basis == Basis.MODEL)]
    votes = _first_served(review)
    # Between two changes, every vote with a score is alike, and so is every one without.
    changes = sorted({period.since for period in (*chosen, *fits)})
    spans = np.searchsorted([microseconds(at) for at in changes], votes.at, "right")
    kinds = 2 * spans + votes.is_scored
    counts = np.bincount(kinds)
    for row in np.sort(first_rows(kinds, np.ones(len(votes), bool), len(counts))[counts > 0]):
        at, count = time_of(int(votes.at[row])), int(counts[kinds[row]])
        ordering = value_at(chosen, at)
        # A vote has the score that its citation was served with, and only a trained model gives one.
        if ordering != Ordering.RANDOM and not votes.is_scored[row]:
            ordering = UNTRAINED
            if (fitted := value_at(fits, at)) and fitted.basis == Basis.TERMS:
                found.untrained[fitted] += count
        elif ordering in BY_SCORE:
            found.models[value_at(trained, at)] += count
        found.orders[ordering] += count
    return found


def _first_served(review: Review) -> Acts:
    rows = review.abstracts.own_rows
    first = review.abstracts.first_of_each(rows.where(rows.labelled() & rows.still_deciding()))
    in_pilots = PilotCitation.objects.filter(pilot__project=review.project)
    ends = dict(in_pilots.order_by("pk").values_list("citation", "pilot__ended_at"))
    until = np.array([*(microseconds(end) if end else NEVER for end in ends.values()), -NEVER])
    in_pilot = first.at <= until[places_in(np.array([*ends], np.int64), first.citation)]
    return first.where(first.having(Origin.SERVED) & ~in_pilot)


def sentences(found: Served) -> Iterator[Sentence]:
    if not found.orders:
        return
    yield say(
        "order",
        "Winnow presented {orders}.",
        orders=[
            clause("{records:record} " + ORDERS[order], records=count, wallace=WALLACE_2012)
            for order, count in found.orders.items()
        ],
    )
    yield from model.before_training(found.untrained)
    if unknown := found.models[None]:
        yield say(
            "model_unknown",
            "The ranking of {records:record} came from a model based on linear support vector machines, "
            "whose details were not recorded.",
            records=unknown,
        )
    known = Counter({fitted: count for fitted, count in found.models.items() if fitted})
    yield from model.sentences(known, are_others=bool(unknown))


def versions(review: Review) -> list[str]:
    """Of Winnow, under which records were screened. Empty if some of that is not recorded."""
    periods = [Period(period.since, period.version) for period in review.project.model_periods.all()]
    history = [Period(review.project.created_at, ""), *periods]
    votes, place, used = review.abstracts.votes, 0, []
    for period, later in zip(history, [*history[1:], None], strict=True):
        end = int(np.searchsorted(votes.at, microseconds(later.since))) if later else len(votes)
        used += [period.value] * (end > place)
        place = end
    return list(dict.fromkeys(used)) if all(used) else []
