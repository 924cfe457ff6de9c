"""Which citations of a new search need reading, judged from a finished review (Wallace 2012, section 6.1)."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from learning.text.documents import Document
from learning.text.hashing import STOP_WORDS, heading
from learning.text.words import words

BAGS = 11
MIN_OF_EACH_KIND = 10
# A view calls a citation relevant down to this far on the irrelevant side of its boundary: a missed study
# costs far more than an abstract read in vain.
CAUTION = 0.2
_WITHOUT_ABSTRACT = 2.5  # times that, since there is less to judge by
FOLDS = 4
_MAX_IRRELEVANT = 2000  # in a cross-validation. Each bag draws only as many as there are relevant ones.


def _telling_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in STOP_WORDS]


_VIEWS: list[Callable[[Document], list[str]]] = [
    lambda document: _telling_words(document.title),
    lambda document: _telling_words(document.abstract),
    lambda document: list(filter(None, map(heading, document.keywords))),
]


class TooFewDecisions(ValueError):
    pass


class Verdicts(NamedTuple):
    votes: np.ndarray  # for each new citation, how many of the BAGS call it relevant

    @property
    def needs_reading(self) -> np.ndarray:
        return self.votes > BAGS // 2


def vote(
    old: Sequence[Document],
    relevant: np.ndarray,
    new: Sequence[Document],
    seed: int = 0,
    caution: float = CAUTION,
) -> Verdicts:
    """A bag votes relevant if any of its views does, or if none of them can judge the citation."""
    relevant, rng = np.asarray(relevant, dtype=bool), np.random.default_rng(seed)
    if len(relevant) != len(old):
        raise ValueError(f"There are {len(relevant)} decisions for {len(old)} citations.")
    if min(relevant.sum(), (~relevant).sum()) < MIN_OF_EACH_KIND:
        raise TooFewDecisions(
            f"The committee needs at least {MIN_OF_EACH_KIND} relevant citations to learn from, "
            "and as many irrelevant ones."
        )
    margins = caution * np.array([1 if document.abstract.strip() else _WITHOUT_ABSTRACT for document in new])
    called = np.zeros((BAGS, len(new)), dtype=bool)
    judged = np.zeros(len(new), dtype=bool)
    for view in _VIEWS:
        if not any(map(view, old)) or not any(map(view, new)):
            continue
        vectorizer = TfidfVectorizer(analyzer=view, sublinear_tf=True)
        known, unknown = vectorizer.fit_transform(old), vectorizer.transform(new)
        kinds = [np.flatnonzero(_has_words(known) & (relevant == kind)) for kind in (True, False)]
        size = min(map(len, kinds))
        if size < MIN_OF_EACH_KIND:
            continue
        judged |= _has_words(unknown)
        for bag in called:
            rows = np.concatenate([rng.choice(kind, size, replace=False) for kind in kinds])
            model = LinearSVC(C=1, dual=True, random_state=seed).fit(known[rows], relevant[rows])
            bag |= _has_words(unknown) & (model.decision_function(unknown) > -margins)
    return Verdicts(np.where(judged, called.sum(axis=0), BAGS))


def cross_validate(old: Sequence[Document], relevant: np.ndarray, seed: int = 0) -> int | None:
    """How many relevant citations it would have had read, each judged without its own fold.

    None if a fold leaves too few to learn from.
    """
    relevant, rng = np.asarray(relevant, dtype=bool), np.random.default_rng(seed)
    finds = rng.permutation(np.flatnonzero(relevant))
    others = rng.permutation(np.flatnonzero(~relevant))[: max(_MAX_IRRELEVANT, len(finds))]
    kept = 0
    for fold in np.array_split(finds, FOLDS):
        rows = np.concatenate([np.setdiff1d(finds, fold), others])
        try:
            verdicts = vote([old[row] for row in rows], relevant[rows], [old[row] for row in fold], seed)
        except TooFewDecisions:
            return None
        kept += int(verdicts.needs_reading.sum())
    return kept


def _has_words(vectors: sparse.csr_matrix) -> np.ndarray:
    return vectors.getnnz(axis=1) > 0
