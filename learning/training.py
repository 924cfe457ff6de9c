"""Fitting CW-SVMs to draws of a project's decisions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from scipy import sparse

from learning.answers import answer_feature
from learning.bagging import BAGS, BaggedCWSVM, draw_size
from learning.cwsvm import CWSVM
from learning.evidence import Evidence
from learning.options import Options
from learning.problem import Block, Constraints, Problem, Solution, constrain, spread_reward
from learning.solvers import plain_box, solve
from learning.text.space import Space

COST = 0.6
EMBEDDING_WEIGHT = 0.35
TERM_VALUE = 0.2  # of a labelled term's own feature, in a citation that holds it
TERM_REWARD = 5.0
FADE_DECISIONS = 50  # the terms' reward is halved after this many decisions
IRRELEVANT_PER_RELEVANT = 5  # in a bag, at most
IRRELEVANT_SHARE = 0.8  # of them all, at most
IRRELEVANT_WEIGHT = 0.1  # where a relevant citation weighs 1, and there are as many of each
UNDECIDED_IN_A_BAG = 30
UNDECIDED_WEIGHT = 0.04  # of those together, for each relevant citation
INCLUDED_WEIGHT = 1.5  # of a citation whose full text was included; an excluded one gets the inverse
_TOLERANCE = 3e-3  # far below the differences between bags


def undersample(labels: np.ndarray, ratio: int, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """The rows of each bag: every relevant one, and a fresh draw of up to `ratio` irrelevant ones for each.

    When the draw would be all of them the bags would all be the same, and there is only one.
    """
    relevant, irrelevant = np.flatnonzero(labels > 0), np.flatnonzero(labels < 0)
    for _ in range(BAGS if len(irrelevant) > ratio * len(relevant) else 1):
        yield np.concatenate([relevant, np.sort(rng.permutation(irrelevant)[: ratio * len(relevant)])])


def term_matrix(evidence: Evidence) -> sparse.csr_array:
    """A one where a row holds a term."""
    rows = list(evidence.terms.values())
    indices = np.concatenate([np.zeros(0, dtype=int), *rows]).astype(np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    ones = np.ones(len(indices), dtype=np.float32)
    return sparse.csc_array((ones, indices, starts), (len(evidence.labels), len(rows))).tocsr()


def average(solutions: Sequence[Solution]) -> Solution:
    """The linear model whose score is the mean of theirs."""
    weights, term_weights, intercepts = zip(*solutions, strict=True)
    blocks = [np.mean(block, axis=0) for block in zip(*weights, strict=True)]
    return Solution(blocks, np.mean(term_weights, axis=0), float(np.mean(intercepts)))


class Trainer:
    """Fits and applies models whose blocks are the views, the topics, and any embeddings and answers."""

    def __init__(self, space: Space, evidence: Evidence, options: Options) -> None:
        self.space, self.labels, self.solver = space, evidence.labels, options.solver
        self._evidence, self._options = evidence, options
        self._dense = [space.topics]
        if evidence.embeddings is not None:
            self._dense.append(_centred(evidence.embeddings))
        self.answers = answer_feature(evidence)
        if self.answers is not None:
            self._dense.append(self.answers)
        self.terms = TERM_VALUE * term_matrix(evidence)
        self._decided = np.flatnonzero(self.labels)
        # A fixed shuffle, so that one more decision changes the sample by one row at most.
        shuffled = np.random.default_rng(options.seed).permutation(len(self.labels))
        self.undecided = shuffled[self.labels[shuffled] == 0][: BAGS * UNDECIDED_IN_A_BAG]
        self._rows = np.union1d(self._decided, self.undecided)
        # Training sees only the columns that those rows use, which in a large project is few of them.
        views = space.sparse[self._rows]
        self._used = np.flatnonzero(np.bincount(views.indices))
        self._views = views[:, self._used]
        self._ranks = [term.rank for term in evidence.terms]
        self._reward = TERM_REWARD * FADE_DECISIONS / (FADE_DECISIONS + len(self._decided))

    def fit_bagged(self) -> Solution:
        """The ranking's ensemble, as one linear model."""
        labels = self.labels[self._decided]
        relevant, irrelevant = int((labels > 0).sum()), int((labels < 0).sum())
        drawn = draw_size(relevant, irrelevant, IRRELEVANT_PER_RELEVANT, IRRELEVANT_SHARE)
        # The irrelevant class's total weight grows with the root of its number, whichever of it are drawn.
        weights = np.where(labels > 0, 1, IRRELEVANT_WEIGHT * np.sqrt(relevant * irrelevant) / drawn)
        if (outcomes := self._evidence.full_texts) is not None:
            weights *= INCLUDED_WEIGHT ** (outcomes[self._decided] * (labels > 0))
        ends = np.cumsum([len(self._used), *(block.shape[1] for block in self._dense)])
        if not (ends[-1] or self._ranks):  # no two citations share a word
            return Solution([np.zeros(0)] * len(ends), np.zeros(0), 0)
        svm = CWSVM(
            dict(enumerate(self._ranks, ends[-1])),
            form=self._options.form,
            C=COST,
            total_reward=self._reward,
            box=self._box,
            loss="squared_hinge",
            solver=self.solver,
            tol=_TOLERANCE,
        )
        bagged = BaggedCWSVM(
            svm,
            ratio=IRRELEVANT_PER_RELEVANT,
            max_share=IRRELEVANT_SHARE,
            n_unlabelled=UNDECIDED_IN_A_BAG,
            unlabelled_weight=UNDECIDED_WEIGHT * relevant,
            random_state=self._options.seed,
        )
        decided, undecided = self._matrix(self._decided, self.terms[self._decided]), None
        if size := len(self.undecided):
            # Without their terms: only a decision may speak against what the team has said of a term.
            undecided = self._matrix(self.undecided, sparse.csr_array((size, len(self._ranks))))
        bagged.fit(decided, labels, weights, undecided)
        *blocks, terms = np.split(bagged.coef_[0], ends)
        return Solution(blocks, terms, float(bagged.intercept_[0]))

    def fit(
        self, rows: np.ndarray, relevant_cost: float, irrelevant_cost: float, near: Solution | None = None
    ) -> Solution:
        problem = self._problem(rows, relevant_cost, irrelevant_cost)
        return solve(replace(problem, box=self._box), self.solver, _TOLERANCE, near)

    def fit_evenly(self, rows: np.ndarray) -> Solution:
        """Both classes weigh the same in all, so a score of zero is the boundary between them."""
        return self.fit(rows, *self._even_costs(rows))

    def decide(self, solution: Solution, rows: np.ndarray) -> np.ndarray:
        """The scores of some decided rows."""
        return solution.decide(self._blocks(rows), self.terms[rows])

    def score(self, solution: Solution) -> np.ndarray:
        """The scores of every row."""
        weights = self.view_weights(solution)
        others = solution._replace(weights=solution.weights[1:])
        return self.space.score(weights) + others.decide(self._dense, self.terms)

    def view_weights(self, solution: Solution) -> np.ndarray:
        """A solution's weight for each column of the space's views."""
        weights = np.zeros(len(self.space.columns), dtype=np.float32)
        weights[self._used] = solution.weights[0]
        return weights

    @cached_property
    def _constraints(self) -> Constraints:
        form = self._options.form
        return constrain(self._ranks, form, spread_reward(self._reward, self._ranks, form))

    @cached_property
    def _box(self) -> tuple[float, float]:
        if not self.terms.shape[1]:
            return 0.0, 0.0
        rows = next(undersample(self.labels, 1, np.random.default_rng(0)))
        return plain_box(self._problem(rows, *self._even_costs(rows)), _TOLERANCE)

    def _even_costs(self, rows: np.ndarray) -> tuple[float, float]:
        relevant = np.count_nonzero(self.labels[rows] > 0)
        fewer = min(relevant, len(rows) - relevant)
        return COST * fewer / relevant, COST * fewer / (len(rows) - relevant)

    def _blocks(self, rows: np.ndarray) -> list[Block]:
        return [self._views[np.searchsorted(self._rows, rows)], *(block[rows] for block in self._dense)]

    def _matrix(self, rows: np.ndarray, terms: sparse.csr_array) -> sparse.csr_array:
        """The blocks and then the terms, side by side."""
        blocks = [sparse.csr_array(block) for block in (*self._blocks(rows), terms)]
        return sparse.hstack(blocks, "csr", np.float32)

    def _problem(self, rows: np.ndarray, relevant_cost: float, irrelevant_cost: float) -> Problem:
        labels = self.labels[rows]
        costs = np.where(labels > 0, relevant_cost, irrelevant_cost)
        return Problem(self._blocks(rows), self.terms[rows], labels, costs, True, self._constraints, (0, 0))


def _centred(embeddings: np.ndarray) -> np.ndarray:
    """All the citations of one search are alike; what is left after their mean is what tells them apart."""
    centred = np.subtract(embeddings, embeddings.mean(axis=0), dtype=np.float32)
    centred *= np.sqrt(EMBEDDING_WEIGHT / np.einsum("ij,ij->i", centred, centred).clip(1e-9))[:, None]
    return centred
