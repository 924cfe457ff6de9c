"""Screen a finished review again, in the order that the live ranking would serve it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from learning import metrics
from learning.evidence import Evidence
from learning.features import Features
from learning.options import Options
from learning.orderings import margins
from learning.ranking import Ranking, rank


def batch_size(decisions: int) -> int:
    """How many decisions are made before the next retraining."""
    return max(5, decisions // 10)


@dataclass(frozen=True)
class Step:
    """What could be known after some number of decisions, and nothing more."""

    order: np.ndarray  # the rows screened so far
    relevant: np.ndarray  # their decisions, in that order
    served_scores: np.ndarray  # their scores when served; NaN for those that were picked to start with
    unscreened: np.ndarray  # the other rows
    ranking: Ranking  # the one in force, for every row
    decisions_used: int  # how many of the decisions that ranking was trained on

    @property
    def unscreened_scores(self) -> np.ndarray:
        return self.ranking.scores[self.unscreened]


@dataclass(frozen=True)
class Replay:
    order: np.ndarray  # every row, as screened
    relevant: np.ndarray  # their decisions, in that order
    served_scores: np.ndarray
    started_with: int  # how many were picked by hand, ahead of any ranking
    rankings: dict[int, Ranking]  # by the number of decisions that each was trained on

    def at(self, screened: int) -> Step:
        """The state after that many decisions, from `started_with` up to the size of the pool."""
        used = max(decisions for decisions in self.rankings if decisions <= screened)
        known = (array[:screened] for array in (self.order, self.relevant, self.served_scores))
        order, relevant, served_scores = known
        return Step(order, relevant, served_scores, np.sort(self.order[screened:]), self.rankings[used], used)

    def steps(self) -> Iterator[Step]:
        """The state just after each retraining."""
        return map(self.at, self.rankings)


def replay(
    features: Features,
    relevant: np.ndarray,
    start: Sequence[int] = (),
    evidence: Evidence | None = None,
    options: Options | None = None,
    retrain_until: int | None = None,
) -> Replay:
    """`relevant` holds each row's true decision, which reaches the model only once that row is screened.

    `evidence` supplies terms, a description and embeddings; its labels are not used. After
    `retrain_until` decisions, the rest follow in the order of the ranking then.
    """
    relevant = np.asarray(relevant, dtype=bool)
    labels = np.zeros(len(relevant), dtype=np.int8)
    served_scores = np.full(len(relevant), np.nan, dtype=np.float32)
    evidence = evidence or Evidence(labels)
    order: list[int] = []
    rankings: dict[int, Ranking] = {}
    batch = np.array(list(dict.fromkeys(start)), dtype=int)
    while True:
        order += batch.tolist()
        labels[batch] = np.where(relevant[batch], 1, -1)
        if rankings and labels.all():
            break
        ranking = rankings[len(order)] = rank(features, replace(evidence, labels=labels.copy()), options)
        waiting = np.flatnonzero(labels == 0)
        batch = waiting[np.argsort(-ranking.priority[waiting])]
        if retrain_until is None or len(order) < retrain_until:
            batch = batch[: batch_size(len(order))]
        served_scores[batch] = ranking.scores[batch]
    return Replay(np.array(order, dtype=int), relevant[order], served_scores[order], min(rankings), rankings)


def outcome_of_stopping(
    replay: Replay, screened: int, features: Features, evidence: Evidence, options: Options
) -> metrics.Outcome:
    """Had the team stopped there, and read on only where a classifier of their decisions says relevant."""
    labels = np.zeros(len(features), dtype=np.int8)
    labels[replay.order[:screened]] = np.where(replay.relevant[:screened], 1, -1)
    known, read = replace(evidence, labels=labels), labels != 0
    if known.has_both_kinds:
        read |= margins(features, known, options) > 0
    return metrics.outcome(replay.relevant, read[replay.order])
