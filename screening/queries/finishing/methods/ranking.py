"""The order in which the records were served, and the models that made it."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

from learning.fitted import Fitted
from learning.options import Basis, Ordering
from screening.models.assignments import PilotCitation
from screening.models.decisions import Origin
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
    for vote in _first_served(review):
        ordering = value_at(chosen, vote.created_at)
        # A vote has the score that its citation was served with, and only a trained model gives one.
        if ordering != Ordering.RANDOM and vote.score is None:
            ordering = UNTRAINED
            if (fitted := value_at(fits, vote.created_at)) and fitted.basis == Basis.TERMS:
                found.untrained[fitted] += 1
        elif ordering in BY_SCORE:
            found.models[value_at(trained, vote.created_at)] += 1
        found.orders[ordering] += 1
    return found


def _first_served(review: Review) -> list[Any]:
    work, first = review.abstracts, dict[int, Any]()
    in_pilots = PilotCitation.objects.filter(pilot__project=review.project)
    pilot_ends = dict(in_pilots.order_by("pk").values_list("citation", "pilot__ended_at"))
    for row in work.own_rows:
        if row.label and row.member_id in work.readers.get(row.citation_id, ()):
            first.setdefault(row.citation_id, row)
    return [
        vote
        for pk, vote in first.items()
        if vote.origin == Origin.SERVED
        and not (pk in pilot_ends and vote.created_at <= (pilot_ends[pk] or vote.created_at))
    ]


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
        end = bisect_left(votes, later.since, key=attrgetter("created_at")) if later else len(votes)
        used += [period.value] * (end > place)
        place = end
    return list(dict.fromkeys(used)) if all(used) else []
