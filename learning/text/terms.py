"""Labelled terms, and the one matcher behind both the model and the page's highlighting.

A term matches whole words in order, whatever their case, accents and the punctuation between them, so
"x-ray" and "X ray" are one term. A `*` straight after a word stands for any ending.
"""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, count
from typing import NamedTuple

import numpy as np

from learning.text.documents import Document
from learning.text.words import LETTER, SYMBOLS, WORD, fold, fold_with_offsets, original_span, spaced, words

LEVELS = (2, 1, -1, -2)
MAX_SYMBOLS_BETWEEN = 8  # two words of a phrase
FEW_TERMS = 20  # up to here, it pays to look for their letters before splitting a text into words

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


class _Trie:
    """The terms that begin with the same words. Making a regular expression for each would take seconds."""

    def __init__(self) -> None:
        self.ends: list[int] = []  # the places of the terms that have no more words
        self.after: dict[str, _Trie] = {}  # by the next word, with its star
        self.stem_lengths: set[int] = set()  # of the next words that have a star

    def add(self, parts: list[str], place: int) -> None:
        node = self
        for part in parts:
            if part.endswith("*"):
                node.stem_lengths.add(len(part) - 1)
            node = node.after.get(part) or node.after.setdefault(part, _Trie())
        node.ends.append(place)

    def following(self, word: str) -> list["_Trie"]:
        keys = [word, *(f"{word[:length]}*" for length in self.stem_lengths if length <= len(word))]
        return [self.after[key] for key in keys if key in self.after]

    def endings(self, text: Sequence[str], start: int) -> Iterator[tuple[int, int]]:
        """Each term that `text[start:]` completes, and the place after its last word."""
        for place in self.ends:
            yield place, start
        tried: set[_Trie] = set()
        for end, word in enumerate(text[start : start + MAX_SYMBOLS_BETWEEN + 1], start + 1):
            for node in self.following(word):
                if node not in tried:
                    tried.add(node)
                    yield from node.endings(text, end)
            if word not in SYMBOLS:
                return


@lru_cache(maxsize=64)
def _trie(texts: tuple[str, ...]) -> _Trie:
    root = _Trie()
    for place, text in enumerate(texts):
        if parts := term_key(text).split():
            root.add(parts, place)
    return root


class _Search(dict[str, list[_Trie]]):
    """Remembers which terms each word can begin."""

    def __init__(self, terms: Iterable[Term]) -> None:
        self._root = _trie(tuple([term.text for term in terms]))
        self._has_phrases = any(node.after for node in self._root.after.values())

    def __missing__(self, word: str) -> list[_Trie]:
        return self.setdefault(word, self._root.following(word))

    def matches(self, text: Sequence[str]) -> Iterator[tuple[int, int, int]]:
        """Each term's place in the list, and the span of its words."""
        for start in compress(count(), map(self.__getitem__, text)):
            for node in self[text[start]]:
                for place, end in node.endings(text, start + 1):
                    yield place, start, end

    def terms_in(self, text: Sequence[str]) -> set[int]:
        """Their places in the list. Only phrases need to know where their words stand."""
        if self._has_phrases:
            return {place for place, _, _ in self.matches(text)}
        return {place for nodes in map(self.__getitem__, set(text)) for node in nodes for place in node.ends}


def find_terms(text: str, terms: Iterable[Term]) -> list[Match]:
    """Where the terms stand in a text, in order. Of overlapping ones the longest wins, then the strongest."""
    terms = list(terms)
    if not (spans := sorted(_Search(terms).matches(words(text)))):
        return []
    folded, offsets = fold_with_offsets(text)
    spelled = [word.span() for word in WORD.finditer(folded)]
    found = [
        Match(*original_span(offsets, spelled[start][0], spelled[end - 1][1]), terms[place])
        for place, start, end in spans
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
    rows, search = [array("i") for _ in terms], _Search(terms)
    keys = [term_key(term.text).replace("*", "").split() for term in terms]
    longest_words = [max(key, key=len) for key in keys if key]
    for row, document in enumerate(documents if longest_words else ()):
        # Folding leaves no bar, so no phrase can run from one field into the next.
        text = " | ".join(map(spaced, (document.title, document.abstract, *document.keywords)))
        if len(terms) > FEW_TERMS or any(word in text for word in longest_words):
            for place in search.terms_in(text.split()):
                rows[place].append(row)
    return [np.array(found, dtype=np.int32) for found in rows]
