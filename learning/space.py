"""Word counts to the vectors that the models see: TF-IDF views, joined, and latent topics."""

from collections.abc import Iterator

import numpy as np
from scipy import linalg, sparse

from learning import hashing
from learning.documents import Document

# What each view adds to a document's inner product with itself.
VIEW_WEIGHTS = np.array([0.6, 0.4, 0.3, 0.3])
TOPICS_WEIGHT = 0.1
NO_ABSTRACT_WEIGHT = 0.05
TOPICS = 100
_TOPIC_SAMPLE = 3000
_BATCH = 2000


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-9)


class Space:
    """`sparse` holds the views side by side, `dense` the topics and a flag for a missing abstract."""

    def __init__(
        self, sizes: np.ndarray, columns: np.ndarray, counts: np.ndarray, has_abstract: np.ndarray
    ) -> None:
        frequency = np.zeros(hashing.COLUMNS, dtype=np.int32)
        np.add.at(frequency, columns, np.int32(1))
        # A word in one document alone can say nothing about another.
        self.columns = np.flatnonzero(frequency > 1).astype(np.int32)
        self.idf = (1 + np.log((1 + len(sizes)) / (1 + frequency[self.columns]))).astype(np.float32)
        self.sparse = self._weigh(sizes, columns, counts)
        flag = np.sqrt(NO_ABSTRACT_WEIGHT) * ~has_abstract
        self.dense = np.column_stack([np.sqrt(TOPICS_WEIGHT) * self._topics(), flag]).astype(np.float32)

    def vector(self, document: Document) -> np.ndarray:
        """A text from outside the pool, as a dense row of `sparse`."""
        return self._weigh(*hashing.count([document])).toarray()[0]

    def _weigh(self, sizes: np.ndarray, columns: np.ndarray, counts: np.ndarray) -> sparse.csr_array:
        position = np.full(hashing.COLUMNS, -1, dtype=np.int32)
        position[self.columns] = np.arange(len(self.columns))
        data = np.empty(len(columns), dtype=np.float32)
        indices = np.empty(len(columns), dtype=np.int32)
        kept_sizes, filled = [np.zeros(1, dtype=np.int64)], 0
        for batch_sizes, cells in _batches(sizes):
            found = position[columns[cells]]
            kept = found >= 0
            found = found[kept]
            rows = np.repeat(np.arange(len(batch_sizes)), batch_sizes)[kept]
            views = columns[cells][kept] >> hashing.VIEW_BITS
            values = (1 + np.log(counts[cells][kept], dtype=np.float32)) * self.idf[found]
            group = rows * len(hashing.View) + views
            values *= np.sqrt(VIEW_WEIGHTS[views] / np.bincount(group, values**2)[group])
            data[filled : filled + len(found)], indices[filled : filled + len(found)] = values, found
            filled += len(found)
            kept_sizes.append(np.bincount(rows, minlength=len(batch_sizes)))
        starts = np.cumsum(np.concatenate(kept_sizes), dtype=np.int32)
        return sparse.csr_array((data[:filled], indices[:filled], starts), (len(sizes), len(self.columns)))

    def _topics(self) -> np.ndarray:
        """Latent semantic analysis, from the Gram matrix of a sample so that its cost is bounded."""
        rows = self.sparse.shape[0]
        if not self.sparse.nnz:
            return np.zeros((rows, 0), dtype=np.float32)
        sample = self.sparse[np.linspace(0, rows - 1, min(rows, _TOPIC_SAMPLE)).astype(int)]
        gram = (sample @ sample.T).toarray()
        values, vectors = linalg.eigh(gram, subset_by_index=(max(0, len(gram) - TOPICS), len(gram) - 1))
        real = values > 1e-3
        return unit_rows(self.sparse @ (sample.T @ (vectors[:, real] / np.sqrt(values[real]))))


def _batches(sizes: np.ndarray) -> Iterator[tuple[np.ndarray, slice]]:
    start = 0
    for first in range(0, len(sizes), _BATCH):
        batch = sizes[first : first + _BATCH]
        yield batch, slice(start, start + batch.sum())
        start += batch.sum()
