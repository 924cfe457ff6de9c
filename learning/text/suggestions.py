"""Words and phrases that the decisions so far suggest as labelled terms. Needs numpy alone."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from learning.text.documents import Document
from learning.text.hashing import is_telling
from learning.text.terms import Term, find_terms
from learning.text.words import joined, spelled_words

MAX_OF_EACH_KIND = 1000
_MAX_PHRASE_WORDS = 3
_MIN_CITATIONS = 3
_MIN_Z = 2.0


class Suggestion(NamedTuple):
    text: str
    level: int  # 1 or -1
    relevant_share: float  # of the relevant citations, how many hold it
    irrelevant_share: float


def suggest_terms(
    relevant: Sequence[Document], irrelevant: Sequence[Document], known: Iterable[Term] = (), most: int = 10
) -> list[Suggestion]:
    """Up to `most` of each polarity, the surest first, leaving out what the known terms already cover.

    It reads an even sample of MAX_OF_EACH_KIND of each, so a caller need fetch no more than that.
    """
    if not relevant or not irrelevant:
        return []
    known = list(known)
    spellings: dict[str, str] = {}
    samples = [
        [kind[i] for i in np.linspace(0, len(kind) - 1, min(len(kind), MAX_OF_EACH_KIND)).astype(int)]
        for kind in (relevant, irrelevant)
    ]
    counts = [
        Counter(key for document in sample for key in _phrases(document, spellings)) for sample in samples
    ]
    sizes = [len(sample) for sample in samples]
    suggestions = []
    for level, own, other in ((1, 0, 1), (-1, 1, 0)):
        sureness = {
            key: _z(holders, sizes[own], counts[other][key], sizes[other])
            for key, holders in counts[own].items()
            if holders >= _MIN_CITATIONS
        }
        chosen: list[str] = []
        covered: set[str] = set()
        # Of a word and a phrase that always go together, the phrase says more.
        for key in sorted(sureness, key=lambda key: (-sureness[key], -len(key), key)):
            if len(chosen) == most or sureness[key] < _MIN_Z:
                break
            if covered.isdisjoint(key.split()):
                covered.update(key.split())
                if not find_terms(key, known):
                    chosen.append(key)
        suggestions += [
            Suggestion(spellings[key], level, counts[0][key] / sizes[0], counts[1][key] / sizes[1])
            for key in chosen
        ]
    return suggestions


def _z(holders: int, size: int, other_holders: int, other_size: int) -> float:
    """The log of the ratio of two shares, over its standard error."""
    one, other = holders + 0.5, other_holders + 0.5
    ratio = one / (size + 1) / (other / (other_size + 1))
    return math.log(ratio) / math.sqrt(1 / one + 1 / other)


def _phrases(document: Document, spellings: dict[str, str]) -> set[str]:
    """The keys of a document's runs of telling words, noting how each was first spelled."""
    keys = set()
    for text in (document.title, document.abstract, *document.keywords):
        found = spelled_words(text)
        for first, opening in enumerate(found):
            key = ""
            for last in range(first, min(first + _MAX_PHRASE_WORDS, len(found))):
                word = found[last]
                if not is_telling(word.folded) or (key and not joined(text, found[last - 1], word)):
                    break
                key = f"{key} {word.folded}".lstrip()
                keys.add(key)
                if key not in spellings:
                    spellings[key] = text[opening.start : word.end].lower()
    return keys
