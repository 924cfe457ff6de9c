"""Counts to the vectors that the models see: TF-IDF views side by side, and latent topics."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Self

import numpy as np
from scipy import linalg, sparse

from learning.text import hashing
from learning.text.documents import Document
from learning.text.hashing import Counts, View
from learning.threads import in_threads

# What each view adds to a document's inner product with itself.
VIEW_WEIGHTS = {
    View.WORDS: 0.5,
    View.WORD_PAIRS: 0.7,
    View.OPENING: 0.25,
    View.TITLE: 0.1,
    View.KEYWORDS: 0.4,
    View.KEYWORD_WORDS: 0.1,
    View.PUBLICATION_TYPES: 0.1,
    View.NO_ABSTRACT: 0.03,
}
TOPICS_WEIGHT = 0.25
TOPICS = 100
_TOPIC_SAMPLE = 2000
_TOPICS_AT_ONCE = 50
_BATCH = 1000
_DENSE = (
    "columns",
    "views",
    "prevalence",
    "idf",
    "has_keywords",
    "mean",
    "typicality",
    "topics",
    "_mixtures",
)
_SPARSE = ("sparse", "_sample")
_PARTS = ("data", "indices", "indptr")


class Space:
    """`sparse` holds the views and `topics` their principal components, one row for each document."""

    def __init__(self, blocks: Callable[[], Iterable[Counts]]) -> None:
        """`blocks` gives the documents' counts, some rows at a time. It is called twice."""
        rows, self.columns, frequency = _shared_columns(blocks())
        self.views = (self.columns >> hashing.VIEW_BITS).astype(np.int8)
        self.prevalence = (frequency / rows).astype(np.float32)
        self.idf = (1 + np.log((1 + rows) / (1 + frequency))).astype(np.float32)
        self.sparse, lengths = self._weigh_all(blocks(), rows, int(frequency.sum()))
        self.has_keywords = lengths[:, View.KEYWORDS] > 0
        self.mean = self.sparse.T @ np.full(rows, 1 / max(rows, 1), dtype=np.float32)
        self.typicality = self.score(self.mean)
        # A title alone shares few words with anything, which says nothing of how typical its study is.
        if (bare := lengths[:, View.NO_ABSTRACT] > 0).any() and not bare.all():
            self.typicality[bare] += self.typicality[~bare].mean() - self.typicality[bare].mean()
        self._find_topics()

    def to_arrays(self) -> dict[str, np.ndarray]:
        arrays = {name: getattr(self, name) for name in _DENSE}
        for name in _SPARSE:
            arrays |= {f"{name}_{part}": getattr(getattr(self, name), part) for part in _PARTS}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        """Copies nothing, so arrays that are mapped from a file stay shared."""
        space = cls.__new__(cls)
        vars(space).update({name: arrays[name] for name in _DENSE})
        for name in _SPARSE:
            data, indices, starts = (arrays[f"{name}_{part}"] for part in _PARTS)
            setattr(
                space, name, sparse.csr_array((data, indices, starts), (len(starts) - 1, len(space.columns)))
            )
        return space

    @cached_property
    def unit_values(self) -> np.ndarray:
        """About what one occurrence of a column is worth, times the root of its view's size in the row."""
        present = np.bincount(self.views, self.prevalence, len(View))
        squares = np.bincount(self.views, self.prevalence * self.idf**2, len(View))
        scales = np.sqrt([VIEW_WEIGHTS[view] for view in View] * present / squares.clip(1e-9))
        return (self.idf * scales[self.views]).astype(np.float32)

    def vector(self, document: Document) -> np.ndarray:
        """A text from outside the pool, as a dense row of `sparse`."""
        return self.centre([document])

    def centre(self, documents: Sequence[Document]) -> np.ndarray:
        """The mean of texts from outside the pool. Only their words count, and not what they lack."""
        counted = hashing.count(documents)
        mean = self._weigh(self._finder(len(counted.columns)), counted)[0].mean(axis=0, dtype=np.float32)
        mean[self.span(View.NO_ABSTRACT, View.NO_ABSTRACT)] = 0
        return mean

    def score(self, weights: np.ndarray) -> np.ndarray:
        """`sparse @ weights`, where a row without keywords gets what keywords add on average."""
        scores = self.sparse @ weights
        if self.has_keywords.any():
            span = self.span(View.KEYWORDS, View.KEYWORD_WORDS)
            scores[~self.has_keywords] += self.mean[span] @ weights[span] / self.has_keywords.mean()
        return scores

    def span(self, first: View, last: View) -> slice:
        """The columns of these views, and of those between them."""
        return slice(*np.searchsorted(self.views, np.array([first, last + 1], self.views.dtype)))

    def holds(self, view: View) -> bool:
        """Whether at least two documents share a feature of that view."""
        return bool(self.columns[self.span(view, view)].size)

    def from_topics(self, weights: np.ndarray) -> np.ndarray:
        """The weights on the columns of `sparse` that score as these do on `topics`, up to a constant."""
        return self._sample.T @ (self._mixtures @ weights).astype(np.float32)

    def _weigh_all(
        self, blocks: Iterable[Counts], rows: int, cells: int
    ) -> tuple[sparse.csr_array, np.ndarray]:
        data, indices = np.empty(cells, dtype=np.float32), np.empty(cells, dtype=np.int32)
        starts, lengths = np.zeros(rows + 1, dtype=np.int32), np.zeros((rows, len(View)))
        first = 0
        for block, its_lengths in in_threads(partial(self._weigh, self._finder(cells)), blocks):
            own, filled = slice(first, first + block.shape[0]), starts[first]
            first = own.stop
            data[filled : filled + block.nnz], indices[filled : filled + block.nnz] = (
                block.data,
                block.indices,
            )
            starts[1:][own], lengths[own] = filled + block.indptr[1:], its_lengths
        return sparse.csr_array((data, indices, starts), (rows, len(self.columns))), lengths

    def _weigh(
        self, find: Callable[[np.ndarray], np.ndarray], counted: Counts
    ) -> tuple[sparse.csr_array, np.ndarray]:
        """The weighted rows, and the squared length that each of their views had before scaling."""
        found, height = find(counted.columns), len(counted.sizes)
        kept = np.flatnonzero(found >= 0)
        found = found.take(kept)
        starts = np.searchsorted(kept, np.append(0, np.cumsum(counted.sizes))).astype(np.int32)
        values = (1 + np.log(counted.counts.take(kept), dtype=np.float32)) * self.idf.take(found)
        part = np.repeat(np.arange(height) * len(View), np.diff(starts)) + self.views.take(found)
        lengths = np.bincount(part, values**2, height * len(View)).reshape(height, len(View))
        weights = np.array([VIEW_WEIGHTS[view] for view in View])
        values *= np.sqrt(weights / lengths.clip(1)).take(part)
        return sparse.csr_array(
            (values, found.astype(np.int32, copy=False), starts), (height, len(self.columns))
        ), lengths

    def _finder(self, cells: int) -> Callable[[np.ndarray], np.ndarray]:
        """From hashed columns to their places in `columns`, or -1. A table pays only for many cells."""
        if cells < len(self.columns):

            def search(wanted: np.ndarray) -> np.ndarray:
                places = np.searchsorted(self.columns, wanted).clip(max=len(self.columns) - 1)
                return np.where(self.columns[places] == wanted, places, -1)

            return search
        position = np.zeros(hashing.COLUMNS, dtype=np.int32)  # from 1, so that unused pages stay untouched
        position[self.columns] = np.arange(1, len(self.columns) + 1)
        return lambda wanted: position.take(wanted) - 1

    def _find_topics(self) -> None:
        """Latent semantic analysis, on an even sample of the rows so that its cost is bounded."""
        rows = self.sparse.shape[0]
        size = min(rows, _TOPIC_SAMPLE)
        self._sample = self.sparse[np.linspace(0, rows - 1, size).astype(int)]
        self._mixtures = np.zeros((size, 0), dtype=np.float32)
        self.topics = np.zeros((rows, 0), dtype=np.float32)
        if not self._sample.nnz:
            return
        values, vectors = linalg.eigh(
            _centred_gram(self._sample), subset_by_index=(max(0, size - TOPICS), size - 1)
        )
        real = values > 1e-2
        if real.any():
            self._mixtures = (vectors[:, real] / np.sqrt(values[real])).astype(np.float32)
            used = np.flatnonzero(np.bincount(self._sample.indices))
            self.topics = self._project(used, self._sample[:, used].T)
            self.topics -= self.topics.mean(axis=0)
            scale = np.float32(np.sqrt(TOPICS_WEIGHT * rows) / np.linalg.norm(self.topics))
            self.topics *= scale
            self._mixtures *= scale

    def _project(self, columns: np.ndarray, sample: sparse.csc_array) -> np.ndarray:
        """A few topics at a time, since their directions would take a third as much memory as the rows."""
        topics = np.empty((self.sparse.shape[0], self._mixtures.shape[1]), np.float32)
        batches = _slices(len(topics), _BATCH)
        for some in _slices(topics.shape[1], _TOPICS_AT_ONCE):
            along = partial(self._along, columns, sample @ self._mixtures[:, some])
            for rows, values in zip(batches, in_threads(along, batches), strict=True):
                topics[rows, some] = values
            del along
        return topics

    def _along(self, columns: np.ndarray, directions: np.ndarray, rows: slice) -> np.ndarray:
        return self.sparse[rows][:, columns] @ directions


def _centred_gram(sample: sparse.csr_array) -> np.ndarray:
    others = sample.T.tocsr()
    gram = np.vstack(
        list(in_threads(lambda rows: (sample[rows] @ others).toarray(), _slices(sample.shape[0], 250)))
    )
    gram -= gram.mean(axis=0)
    gram -= gram.mean(axis=1, keepdims=True)
    return gram


def _shared_columns(blocks: Iterable[Counts]) -> tuple[int, np.ndarray, np.ndarray]:
    """The number of rows, the columns that are in more than one, and in how many.

    The other columns say nothing about any other document.
    """
    rows, frequency = 0, np.zeros(hashing.COLUMNS, dtype=np.int32)
    for block in blocks:
        rows += len(block.sizes)
        np.add.at(frequency, block.columns, np.int32(1))
    shared = np.flatnonzero(frequency > 1).astype(np.int32)
    return rows, shared, frequency[shared]


def _slices(length: int, step: int) -> list[slice]:
    return [slice(first, first + step) for first in range(0, length, step)]
