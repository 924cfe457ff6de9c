"""Documents to hashed counts. Hashing needs no vocabulary, so citations can be added at any time."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np

from learning.text.documents import Document
from learning.text.stems import hashed_stems
from learning.text.words import UNSPACED, words


class View(IntEnum):
    WORDS = 0  # of the title and abstract
    WORD_PAIRS = 1
    OPENING = 2  # the title and the abstract's first words, which state the question
    TITLE = 3
    KEYWORDS = 4  # each as a whole
    KEYWORD_WORDS = 5
    PUBLICATION_TYPES = 6
    NO_ABSTRACT = 7  # one feature


FORMAT = 4  # of stored counts and explainers: raise it whenever a text would hash differently
VIEW_BITS = 21
COLUMNS = len(View) << VIEW_BITS
OPENING_WORDS = 60
NO_ABSTRACT = "no abstract"

STOP_WORDS = frozenset(
    words("""a about after all also among an and any are as at be because been before being between both but
    by can could did do does during each either for from had has have he her here his how however i if in
    into is it its may might more most must of on or other our she should since so some such than that the
    their them then there these they this those through thus to was we were what when where whether which
    while who whom will with within would""")
)

_TELLING = re.compile(rf"[{UNSPACED}]|\D.")


def is_telling(word: str) -> bool:
    """Whether a word is worth showing to a person: no number, lone letter or function word."""
    return word not in STOP_WORDS and bool(_TELLING.match(word))


class Hits(NamedTuple):
    """Every occurrence of a feature of one view."""

    view: View
    field: str
    rows: np.ndarray
    places: np.ndarray  # of the word, or a pair's first word, within its field
    hashes: np.ndarray

    @property
    def columns(self) -> np.ndarray:
        spread = self.hashes * np.uint32(0x9E3779B1) >> np.uint32(32 - VIEW_BITS)
        return spread.astype(np.int32) + (self.view << VIEW_BITS)


def heading(keyword: str) -> str:
    """A keyword without the qualifiers that MEDLINE puts after a slash."""
    return " ".join(words(keyword.partition("/")[0]))


@lru_cache(maxsize=2**15)
def _hashed_heading(keyword: str) -> int:
    return crc32(heading(keyword).encode())


def hits(documents: Sequence[Document]) -> Iterator[Hits]:
    for field in ("title", "abstract"):
        rows, places, hashes = _placed(*hashed_stems(getattr(document, field) for document in documents))
        yield Hits(View.WORDS, field, rows, places, hashes)
        first = np.flatnonzero(places[1:])
        pairs = hashes[first] * np.uint32(0x01000193) + hashes[first + 1]
        yield Hits(View.WORD_PAIRS, field, rows[first], places[first], pairs)
        early = places < OPENING_WORDS
        yield Hits(View.OPENING, field, rows[early], places[early], hashes[early])
        if field == "title":
            yield Hits(View.TITLE, field, rows, places, hashes)
    keywords = [document.keywords for document in documents]
    yield Hits(View.KEYWORDS, "keywords", *_headings(keywords))
    yield Hits(View.KEYWORD_WORDS, "keywords", *_placed(*hashed_stems(map(" ".join, keywords))))
    types = [document.publication_types for document in documents]
    yield Hits(View.PUBLICATION_TYPES, "publication_types", *_headings(types))
    lacks = [() if document.abstract.strip() else (NO_ABSTRACT,) for document in documents]
    yield Hits(View.NO_ABSTRACT, "abstract", *_headings(lacks))


def _headings(lists: Sequence[Sequence[str]]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    headings = np.fromiter(map(_hashed_heading, chain.from_iterable(lists)), np.uint32)
    rows, places, hashes = _placed(np.array(list(map(len, lists))), headings)
    worded = hashes != crc32(b"")
    return rows[worded], places[worded], hashes[worded]


def _placed(sizes: np.ndarray, hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    rows = np.repeat(np.arange(len(sizes)), sizes)
    return rows, np.arange(len(rows)) - np.repeat(np.cumsum(sizes) - sizes, sizes), hashes


class Counts(NamedTuple):
    sizes: np.ndarray  # each document's number of distinct columns
    columns: np.ndarray  # all those columns, in order
    counts: np.ndarray


def count(documents: Sequence[Document]) -> Counts:
    # Narrower numbers sort twice as fast.
    dtype = np.uint32 if len(documents) * COLUMNS <= 2**32 else np.int64
    cells = [found.rows * COLUMNS + found.columns for found in hits(documents)]
    distinct, counts = np.unique(np.concatenate(cells, dtype=dtype, casting="unsafe"), return_counts=True)
    return Counts(
        np.bincount(distinct // COLUMNS, minlength=len(documents)).astype(np.int32),
        (distinct % COLUMNS).astype(np.int32),
        counts.clip(max=255).astype(np.uint8),
    )
