"""A project's features, and which citation each row stands for."""

import tempfile
import weakref
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from learning.text.documents import Document
from learning.text.features import Features, StaleFeatures
from learning.text.terms import Term, rows_with_terms
from screening import blobs
from screening.models.citations import Citation
from screening.models.projects import Project
from screening.queries.citations import search
from screening.queries.columns import among, whole_rows
from screening.rules.chunks import chunks
from screening.rules.documents import DOCUMENT_FIELDS, document
from screening.training import local_copies

BLOB = "features"
GONE = 0  # in place of an id, for a row whose citation has left the pool or been edited


@dataclass
class Corpus:
    ids: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int64))
    features: Features = field(default_factory=Features)
    pool_version: int = 0
    term_rows: dict[str, np.ndarray] = field(default_factory=dict)
    embeddings: tuple[object, np.ndarray | None] = (None, None)  # kept by training.semantic, never stored
    unprepared: str | None = None  # the stored version that it was loaded from, until it is prepared

    def spread(self, ids: Sequence[int], values: Sequence[float], dtype: type = np.int8) -> np.ndarray:
        """One value for each row, given values for some citations; 0 for the others."""
        _, rows, given = np.intersect1d(self.ids, np.array(ids, np.int64), return_indices=True)
        spread: np.ndarray = np.zeros(len(self.ids), dtype)
        spread[rows] = np.asarray(values)[given]
        return spread

    def rows_with(self, project: Project, terms: Sequence[Term]) -> dict[Term, np.ndarray]:
        if new := [term for term in terms if term.text not in self.term_rows]:
            # The search index spares a new term from reading every citation.
            likely = search.may_contain(project, new, self.pool_version)
            rows = np.flatnonzero(self.ids != GONE if likely is None else np.isin(self.ids, likely))
            for term, found in zip(
                new, rows_with_terms(documents(self.ids[rows].tolist()), new), strict=True
            ):
                self.term_rows[term.text] = rows[found]
        return {term: self.term_rows[term.text] for term in terms}

    def extend(self, project: Project, ids: np.ndarray, terms: Sequence[Term]) -> None:
        """Add rows for these citations, and forget every term but these."""
        old = self.rows_with(project, terms)
        new = rows_with_terms(documents(ids.tolist()), terms)
        self.term_rows = {
            term.text: np.concatenate([old[term], found + len(self.ids)])
            for term, found in zip(terms, new, strict=True)
        }
        self.features.extend(documents(ids.tolist()))
        self.ids = np.concatenate([self.ids, ids])


def documents(ids: Iterable[int]) -> Iterator[Document]:
    """The citations' text in the order given, read a few at a time."""
    for chunk in chunks(ids):
        rows = whole_rows(Citation.objects.filter(pk__in=among(chunk)), "pk", *DOCUMENT_FIELDS)
        found = {pk: document(*fields) for pk, *fields in rows}
        yield from (found.get(pk) or Document("") for pk in chunk)


def save(project_id: int, corpus: Corpus) -> None:
    with tempfile.TemporaryFile() as file:
        np.savez(file, allow_pickle=False, **corpus.features.to_arrays(), **_about_rows(corpus))
        file.seek(0)
        blobs.put(project_id, BLOB, file)


def load(project_id: int) -> Corpus | None:
    """The stored corpus, to extend. None when there is none yet, or it is of another release's format."""
    if not (file := blobs.fetch(project_id, BLOB)):
        return None
    stored = np.load(file, allow_pickle=False)
    weakref.finalize(stored, file.close)  # the features read it as they go
    try:
        return _corpus(stored, Features.from_arrays(stored))
    except StaleFeatures:
        return None


def for_fitting(project_id: int) -> Corpus | None:
    """None when the project has no features yet."""
    corpus = fetch(project_id, blobs.version(project_id, BLOB))
    if corpus:
        prepare(project_id, corpus)
    return corpus


def fetch(project_id: int, version: str | None) -> Corpus | None:
    """The quick half of `for_fitting`, and the only one that uses the database."""
    if version and (local := local_copies.read(project_id, version)):
        return _corpus(local, Features.from_fitting(local))
    corpus = load(project_id)
    if corpus is None or not len(corpus.ids):
        return None
    corpus.unprepared = version
    return corpus


def prepare(project_id: int, corpus: Corpus) -> None:
    """The slow half, unless a worker on this machine has done it already."""
    if version := corpus.unprepared:
        arrays = corpus.features.for_fitting()
        local_copies.write(project_id, version, arrays | _about_rows(corpus))
        corpus.features = Features.from_fitting(local_copies.read(project_id, version) or arrays)
        corpus.unprepared = None


def _about_rows(corpus: Corpus) -> dict[str, np.ndarray]:
    return {
        "ids": corpus.ids,
        "pool_version": np.array([corpus.pool_version]),
        "terms": np.array(list(corpus.term_rows), dtype=str),
        "term_ends": np.cumsum([len(rows) for rows in corpus.term_rows.values()], dtype=np.int64),
        "term_rows": np.concatenate([np.zeros(0, np.int64), *corpus.term_rows.values()]),
    }


def _corpus(stored: Mapping[str, np.ndarray], features: Features) -> Corpus:
    term_rows = np.split(stored["term_rows"], stored["term_ends"])[:-1]
    by_term = dict(zip(stored["terms"].tolist(), term_rows, strict=True))
    return Corpus(stored["ids"], features, stored["pool_version"].item(), by_term)
