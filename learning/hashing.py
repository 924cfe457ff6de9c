"""Documents to hashed counts. Hashing needs no vocabulary, so citations can be added at any time."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np

from learning.documents import Document
from learning.text import UNSPACED, words


class View(IntEnum):
    WORDS = 0  # of the title and abstract
    WORD_PAIRS = 1
    OPENING = 2  # the title and the abstract's first words, which state the question
    TITLE = 3
    KEYWORDS = 4  # each as a whole
    KEYWORD_WORDS = 5


FORMAT = 3  # of stored counts and explainers: raise it whenever a text would hash differently
VIEW_BITS = 21
COLUMNS = len(View) << VIEW_BITS
STEM_LETTERS = 5
OPENING_WORDS = 60

STOP_WORDS = frozenset(
    words("""a about after all also among an and any are as at be because been before being between both but
    by can could did do does during each either for from had has have he her here his how however i if in
    into is it its may might more most must of on or other our she should since so some such than that the
    their them then there these they this those through thus to was we were what when where whether which
    while who whom will with within would""")
)

_MOST_STEMS_KEPT = 100_000
_DIGIT = re.compile(r"\d")
_TELLING = re.compile(rf"[{UNSPACED}]|\D.")


def is_telling(word: str) -> bool:
    """Whether a word is worth showing to a person: no number, lone letter or function word."""
    return word not in STOP_WORDS and bool(_TELLING.match(word))


def stem(word: str) -> str:
    """A word's first letters, which serves any language that inflects at the end. Of a number, its shape."""
    if word[0].isdigit():
        return _DIGIT.sub("0", word[:STEM_LETTERS])
    # A name such as CYP2C19 differs from its neighbours only at the end.
    return word if _DIGIT.search(word) else word[:STEM_LETTERS]


class _StemHashes(dict[str, int]):
    def __missing__(self, word: str) -> int:
        if len(self) > _MOST_STEMS_KEPT:
            self.clear()
        hashed = self[word] = crc32(stem(word).encode())
        return hashed


_STEMS = _StemHashes()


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


def hits(documents: Sequence[Document]) -> Iterator[Hits]:
    def hashed(lists: list[list[str]], whole: bool = False) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        sizes = np.array([len(found) for found in lists])
        flat = chain.from_iterable(lists)
        hashes = map(crc32, map(str.encode, flat)) if whole else map(_STEMS.__getitem__, flat)
        rows = np.repeat(np.arange(len(lists)), sizes)
        places = np.arange(len(rows)) - (np.cumsum(sizes) - sizes)[rows]
        return rows, places, np.fromiter(hashes, np.uint32, len(rows))

    for field in ("title", "abstract"):
        rows, places, hashes = hashed([words(getattr(document, field)) for document in documents])
        yield Hits(View.WORDS, field, rows, places, hashes)
        first = np.flatnonzero(places[1:])
        pairs = hashes[first] * np.uint32(0x01000193) + hashes[first + 1]
        yield Hits(View.WORD_PAIRS, field, rows[first], places[first], pairs)
        early = places < OPENING_WORDS
        yield Hits(View.OPENING, field, rows[early], places[early], hashes[early])
        if field == "title":
            yield Hits(View.TITLE, field, rows, places, hashes)
    headings = [list(map(heading, document.keywords)) for document in documents]
    rows, places, hashes = hashed(headings, whole=True)
    worded = hashes != crc32(b"")
    yield Hits(View.KEYWORDS, "keywords", rows[worded], places[worded], hashes[worded])
    yield Hits(View.KEYWORD_WORDS, "keywords", *hashed([words(" ".join(d.keywords)) for d in documents]))


def count(documents: Sequence[Document]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each document's number of distinct columns, then all those columns in order, and their counts."""
    cells = np.concatenate([found.rows * COLUMNS + found.columns for found in hits(documents)])
    cells, counts = np.unique(cells, return_counts=True)
    return (
        np.bincount(cells // COLUMNS, minlength=len(documents)).astype(np.int32),
        (cells % COLUMNS).astype(np.int32),
        counts.clip(max=255).astype(np.uint8),
    )
