"""Labelled terms, and the one matcher behind both the model and the page's highlighting.

A term matches whole words in order, whatever their case, accents and the punctuation between them, so
"x-ray" and "X ray" are one term. A `*` straight after a word stands for any ending.
"""

import re
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from learning.text.documents import Document
from learning.text.words import LETTER, SYMBOLS, fold, fold_with_offsets, original_span, words

LEVELS = (2, 1, -1, -2)

_LETTER = re.compile(LETTER)


@dataclass(frozen=True, slots=True)
class Term:
    """A word or phrase that points to relevance (level 2 strongly, 1 weakly) or against it (-1, -2)."""

    text: str
    level: int

    def __post_init__(self) -> None:
        if self.level not in LEVELS:
            raise ValueError(f"A term's level is 2, 1, -1 or -2, not {self.level!r}.")

    @property
    def rank(self) -> int:
        """The CW-SVM's way of saying it: 1 and -1 are the strongest."""
        return 2 // self.level


class Match(NamedTuple):
    start: int
    end: int
    term: Term


def term_key(text: str) -> str:
    """The form that all spellings of one term share; empty when it holds no word."""
    parts: list[str] = []
    *starred, last = text.replace("＊", "*").split("*")
    for piece in starred:
        parts += words(piece)
        if _LETTER.match(fold(piece)[-1:]):
            parts[-1] += "*"
    parts += words(last)
    return "" if all(part in SYMBOLS for part in parts) else " ".join(parts)


class _Matcher(NamedTuple):
    pattern: re.Pattern[str]
    longest_word: str


@lru_cache(maxsize=4096)
def _matcher(text: str) -> _Matcher | None:
    parts = term_key(text).split()
    if not parts:
        return None
    pieces = []
    for part in parts:
        piece = re.escape(part.rstrip("*"))
        if _LETTER.match(part):
            # Looking behind only after the word lets the search skip ahead to its letters.
            piece += f"(?<!{LETTER}{piece})" + (f"{LETTER}*+" if part.endswith("*") else f"(?!{LETTER})")
        pieces.append(piece)
    longest = max((part.rstrip("*") for part in parts), key=len)
    return _Matcher(re.compile(f"[ {SYMBOLS}]*?".join(pieces)), longest)


def find_terms(text: str, terms: Iterable[Term]) -> list[Match]:
    """Where the terms stand in a text, in order. Of overlapping ones the longest wins, then the strongest."""
    folded, offsets = fold_with_offsets(text)
    found = [
        Match(*original_span(offsets, *match.span()), term)
        for term in terms
        if (matcher := _matcher(term.text))
        for match in matcher.pattern.finditer(folded)
    ]
    found.sort(key=lambda match: (match.start - match.end, -abs(match.term.level), match.start))
    taken = bytearray(len(text))
    kept = []
    for match in found:
        if not any(taken[match.start : match.end]):
            taken[match.start : match.end] = b"\1" * (match.end - match.start)
            kept.append(match)
    return sorted(kept, key=lambda match: match.start)


def rows_with_terms(documents: Iterable[Document], terms: Sequence[Term]) -> list[np.ndarray]:
    """For each term, the positions of the documents that hold it, in one pass over them."""
    rows = [array("i") for _ in terms]
    searches = [(*m, found) for term, found in zip(terms, rows, strict=True) if (m := _matcher(term.text))]
    for row, document in enumerate(documents if searches else ()):
        # Folding leaves no bar, so no phrase can run from one field into the next.
        folded = " | ".join(map(fold, (document.title, document.abstract, *document.keywords)))
        for pattern, longest_word, found in searches:
            if longest_word in folded and pattern.search(folded):
                found.append(row)
    return [np.array(found, dtype=np.int32) for found in rows]
