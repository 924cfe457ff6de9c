"""Screen a finished review again, in the order that the live ranking would serve it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from learning.evidence import Evidence
from learning.options import Options
from learning.orderings import margins
from learning.ranking import rank
from learning.simulation import metrics
from learning.text.features import Features


def batch_size(decisions: int) -> int:
    """How many decisions are made before the next retraining."""
    return max(5, decisions // 10)


@dataclass(frozen=True)
class Replay:
    order: np.ndarray  # every row, as screened
    relevant: np.ndarray  # their decisions, in that order
    started_with: int  # how many were picked by hand, ahead of any ranking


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
    evidence = evidence or Evidence(labels)
    order = list(dict.fromkeys(start))
    started_with = len(order)
    while len(order) < len(relevant):
        labels[order] = np.where(relevant[order], 1, -1)
        ranking = rank(features, replace(evidence, labels=labels.copy()), options)
        waiting = np.flatnonzero(labels == 0)
        batch = waiting[np.argsort(-ranking.priority[waiting])]
        if retrain_until is None or len(order) < retrain_until:
            batch = batch[: batch_size(len(order))]
        order += batch.tolist()
    return Replay(np.array(order, dtype=int), relevant[order], started_with)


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
