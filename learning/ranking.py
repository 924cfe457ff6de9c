"""From features and evidence to an order. The live worker and the replay both call `rank`."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from learning import fast_solver
from learning.documents import Document
from learning.evidence import Evidence
from learning.features import Features
from learning.options import Basis, Options, Ordering
from learning.problem import Problem, constrain

__all__ = ["Evidence", "Ranking", "rank"]

BAGS = 11


@dataclass(frozen=True)
class Ranking:
    priority: np.ndarray  # float32 for each row, decided or not; higher is served first
    scores: np.ndarray  # float32 for each row: how relevant it looks, whatever the ordering
    basis: Basis


def rank(features: Features, evidence: Evidence, options: Options | None = None) -> Ranking:
    options = options or Options()
    labels, rng = evidence.labels, np.random.default_rng(options.seed)
    if len(labels) != len(features):
        raise ValueError(f"There are {len(labels)} labels for {len(features)} citations.")
    chance = rng.random(len(labels))
    space = features.space
    terms = sparse.lil_array((len(evidence.terms), len(labels)), dtype=np.float32)
    for column, rows in enumerate(evidence.terms.values()):
        terms[column, rows] = 0.1
    terms = terms.T.tocsr()
    if evidence.has_both_kinds:
        basis, scores = Basis.MODEL, np.zeros(len(labels))
        relevant, irrelevant = np.flatnonzero(labels > 0), np.flatnonzero(labels < 0)
        reward = 50 / (50 + np.count_nonzero(labels)) / max(1, len(evidence.terms))
        constraints = constrain([term.rank for term in evidence.terms], options.form, (reward,) * 3)
        for _ in range(BAGS):
            drawn = rng.permutation(irrelevant)[: 5 * len(relevant)]
            rows = np.concatenate([relevant, drawn])
            costs = 0.11 * np.where(labels[rows] > 0, 1, len(relevant) / len(drawn) / 5) * 3
            blocks = [space.sparse[rows], space.dense[rows]]
            problem = Problem(blocks, terms[rows], labels[rows], costs, True, constraints, (-1, 1))
            scores += fast_solver.solve(problem).decide([space.sparse, space.dense], terms) / BAGS
    else:
        scores = terms @ np.array([term.level for term in evidence.terms], dtype=float)
        scores += space.sparse @ space.vector(Document(evidence.description))
        basis = Basis.TERMS if scores.any() else Basis.RANDOM
    value = chance if options.ordering == Ordering.RANDOM else scores
    priority = np.empty(len(labels), dtype=np.float32)
    priority[np.lexsort((chance, value))] = np.arange(len(labels))
    return Ranking(priority, scores.astype(np.float32), basis)
