"""The words that moved a citation's score most. Needs numpy alone, so a page can ask for any citation."""

import io
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from learning.text import hashing
from learning.text.documents import Document
from learning.text.hashing import View, is_telling
from learning.text.stems import stem
from learning.text.terms import Term, rows_with_terms
from learning.text.words import joined, spelled_words, words


class Reason(NamedTuple):
    text: str  # as the citation spells it
    effect: float  # on the score; above zero is towards relevant


@dataclass(frozen=True)
class Explainer:
    """A ranking's weightiest features, about 40 kB however large the project. Embeddings are not in it."""

    columns: np.ndarray  # hashed, in ascending order
    effects: np.ndarray  # of one occurrence, before dividing by the root of its view's number of features
    terms: Mapping[Term, float]

    def explain(self, document: Document, most: int = 5) -> list[Reason]:
        """Up to `most` reasons for and as many against, from the strongest for to the strongest against."""
        spellings: dict[tuple[str, ...], str] = {}
        totals: dict[tuple[str, ...], float] = defaultdict(float)
        for text, effect in self._effects(document):
            key = tuple(map(stem, words(text)))
            spellings.setdefault(key, text)
            totals[key] += effect
        reasons = sorted(
            (Reason(spellings[key], total) for key, total in totals.items()), key=lambda r: -r.effect
        )
        towards, against = [r for r in reasons if r.effect > 0], [r for r in reasons if r.effect < 0]
        return towards[:most] + against[max(len(against) - most, 0) :]

    def _effects(self, document: Document) -> Iterator[tuple[str, float]]:
        present = rows_with_terms([document], list(self.terms))
        for (term, effect), rows in zip(self.terms.items(), present, strict=True):
            if len(rows):
                yield term.text, effect
        found = list(hashing.hits([document]))
        counts = Counter(column for hits in found for column in hits.columns.tolist())
        sizes = Counter(column >> hashing.VIEW_BITS for column in counts)
        known = dict(zip(self.columns.tolist(), self.effects.tolist(), strict=True))
        for hits in found:
            texts = _texts(document, hits)
            for place, column in zip(hits.places.tolist(), hits.columns.tolist(), strict=True):
                if column in known and (text := texts[place]):
                    share = (1 + np.log(counts[column])) / counts[column]
                    yield text, float(known[column] * share / np.sqrt(sizes[hits.view]))

    def to_bytes(self) -> bytes:
        terms = json.dumps([(term.text, term.level, effect) for term, effect in self.terms.items()])
        buffer = io.BytesIO()
        np.savez(
            buffer, format=hashing.FORMAT, columns=self.columns, effects=self.effects, terms=terms.encode()
        )
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes | memoryview) -> Self:
        """Empty bytes, or those of another format, explain nothing until the next ranking replaces them."""
        if len(data):
            with np.load(io.BytesIO(data), allow_pickle=False) as stored:
                if stored["format"] == hashing.FORMAT:
                    terms = {
                        Term(text, level): effect
                        for text, level, effect in json.loads(stored["terms"].item())
                    }
                    return cls(stored["columns"], stored["effects"], terms)
        return cls(np.zeros(0, dtype=np.int32), np.zeros(0, dtype=np.float32), {})


def _texts(document: Document, hits: hashing.Hits) -> list[str]:
    """What to show for the feature at each place; nothing where it would tell a reader nothing."""
    if hits.view == View.KEYWORDS:
        return [keyword.partition("/")[0].strip("* ") for keyword in document.keywords]
    if hits.view == View.PUBLICATION_TYPES:
        return list(document.publication_types)
    if hits.view == View.NO_ABSTRACT:
        return [f"({hashing.NO_ABSTRACT})"]
    text = " ".join(document.keywords) if hits.field == "keywords" else getattr(document, hits.field)
    found = spelled_words(text)
    shown = [text[start:end] if is_telling(word) else "" for word, start, end in found]
    if hits.view != View.WORD_PAIRS:
        return shown
    # A pair with one telling word, such as "randomised to", speaks for that word.
    return [
        text[found[i].start : found[i + 1].end]
        if shown[i] and shown[i + 1] and joined(text, found[i], found[i + 1])
        else shown[i] or shown[i + 1]
        for i in range(len(found) - 1)
    ]
