"""Documents to hashed word counts. Hashing needs no vocabulary, so citations can be added at any time."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import chain
from zlib import crc32

import numpy as np

from learning.documents import Document
from learning.text import words


class View(IntEnum):
    WORDS = 0
    WORD_PAIRS = 1
    TITLE = 2
    KEYWORDS = 3


VIEW_BITS = 21
COLUMNS = len(View) << VIEW_BITS

STOP_WORDS = frozenset(
    words("""a about after all also among an and any are as at be because been before being between both but
    by can could did do does during each either for from had has have he her here his how however i if in
    into is it its may might more most must of on or other our she should since so some such than that the
    their them then there these they this those through thus to was we were what when where whether which
    while who whom will with within would""")
)


def hash_words(found: Sequence[str]) -> np.ndarray:
    return np.fromiter(map(crc32, map(str.encode, found)), dtype=np.uint32, count=len(found))


_STOP_HASHES = hash_words(sorted(STOP_WORDS))


def columns_of(hashes: np.ndarray, view: View) -> np.ndarray:
    return (hashes * np.uint32(0x9E3779B1) >> np.uint32(32 - VIEW_BITS)) + np.uint32(view << VIEW_BITS)


def hash_pairs(hashes: np.ndarray) -> np.ndarray:
    """One hash for each two neighbouring words."""
    return hashes[:-1] * np.uint32(0x01000193) + hashes[1:]


def _hash_lists(lists: Sequence[Sequence[str]]) -> tuple[np.ndarray, np.ndarray]:
    """The hashes of all but stop words, each with the number of its list."""
    hashes = hash_words(list(chain.from_iterable(lists)))
    rows = np.repeat(np.arange(len(lists)), [len(found) for found in lists])
    kept = ~np.isin(hashes, _STOP_HASHES)
    return rows[kept], hashes[kept]


def heading(keyword: str) -> str:
    """A keyword without the qualifiers that MEDLINE puts after a slash."""
    return " ".join(words(keyword.partition("/")[0]))


def count(documents: Sequence[Document]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each document's number of distinct columns, then all those columns in order, and their counts."""
    titles = _hash_lists([words(document.title) for document in documents])
    abstracts = _hash_lists([words(document.abstract) for document in documents])
    keywords = _hash_lists([list(filter(None, map(heading, document.keywords))) for document in documents])
    found = [(View.TITLE, *titles), (View.KEYWORDS, *keywords)]
    for rows, hashes in (titles, abstracts):
        together = rows[1:] == rows[:-1]
        found += [
            (View.WORDS, rows, hashes),
            (View.WORD_PAIRS, rows[1:][together], hash_pairs(hashes)[together]),
        ]
    cells = np.concatenate([rows * COLUMNS + columns_of(hashes, view) for view, rows, hashes in found])
    cells, counts = np.unique(cells, return_counts=True)
    return (
        np.bincount(cells // COLUMNS, minlength=len(documents)).astype(np.int32),
        (cells % COLUMNS).astype(np.int32),
        counts.clip(max=255).astype(np.uint8),
    )
