"""A project's features, and which citation each row stands for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO

import numpy as np

from learning.documents import Document
from learning.features import Features, StaleFeatures
from learning.terms import Term, rows_with_terms
from screening import arrays, blobs
from screening.models.citations import Citation
from screening.rules.chunks import chunks

BLOB = "features"
GONE = 0  # in place of an id, for a row whose citation has left the pool or been edited


@dataclass
class Corpus:
    ids: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int64))
    features: Features = field(default_factory=Features)
    pool_version: int = 0
    _term_rows: dict[str, np.ndarray] = field(default_factory=dict)

    def spread(self, ids: Sequence[int], values: Sequence[float], dtype: type = np.int8) -> np.ndarray:
        """One value for each row, given values for some citations; 0 for the others."""
        _, rows, given = np.intersect1d(self.ids, np.array(ids, np.int64), return_indices=True)
        spread: np.ndarray = np.zeros(len(self.ids), dtype)
        spread[rows] = np.asarray(values)[given]
        return spread

    def rows_with(self, terms: Sequence[Term]) -> dict[Term, np.ndarray]:
        if new := [term for term in terms if term.text not in self._term_rows]:
            found = rows_with_terms(documents(self.ids.tolist()), new)
            self._term_rows.update(zip((term.text for term in new), found, strict=True))
        return {term: self._term_rows[term.text] for term in terms}


def documents(ids: Iterable[int]) -> Iterator[Document]:
    """The citations' text in the order given, read a few at a time."""
    for chunk in chunks(ids):
        rows = Citation.objects.filter(pk__in=chunk).values_list("pk", "title", "abstract", "keywords")
        found = {pk: Document(title, abstract, keywords) for pk, title, abstract, keywords in rows}
        yield from (found.get(pk) or Document("") for pk in chunk)


def save(project_id: int, corpus: Corpus) -> None:
    features = np.frombuffer(corpus.features.to_bytes(), np.uint8)
    packed = arrays.pack(ids=corpus.ids, pool_version=np.array(corpus.pool_version), features=features)
    blobs.put(project_id, BLOB, BytesIO(packed))


def load(project_id: int) -> Corpus | None:
    """None when there are no features yet, or they are of another release's format."""
    if not (file := blobs.fetch(project_id, BLOB)):
        return None
    with file, np.load(file, allow_pickle=False) as stored:
        try:
            return Corpus(
                stored["ids"], Features.from_bytes(stored["features"].data), int(stored["pool_version"])
            )
        except StaleFeatures:
            return None


def cached(project_id: int) -> Corpus | None:
    """Like `load`, but shared between runs, so the caller must not change it."""
    return _load_version(project_id, blobs.version(project_id, BLOB))


@lru_cache(maxsize=4)
def _load_version(project_id: int, version: int | None) -> Corpus | None:
    return load(project_id)


forget_cached = _load_version.cache_clear
