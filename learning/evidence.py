"""Everything that a project knows, besides the citations' text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from learning.text.documents import Document
from learning.text.terms import Term


@dataclass(frozen=True)
class Evidence:
    """Each array but the protocol's has one entry for each row of the features."""

    labels: np.ndarray  # int8: 1 relevant, -1 irrelevant, 0 undecided
    terms: Mapping[Term, np.ndarray] = field(default_factory=dict)  # the rows that hold each term
    description: str = ""
    embeddings: np.ndarray | None = None
    seconds: np.ndarray | None = None  # predicted reading times; without them, length stands in
    criteria: str = ""  # for inclusion
    key_papers: Sequence[Document] = ()
    full_texts: np.ndarray | None = None  # int8: 1 included, -1 excluded, 0 not settled
    answers: np.ndarray | None = None  # int8, a language model's: 1 relevant, -1 irrelevant, 0 neither
    protocol_embedding: np.ndarray | None = None  # one vector, of the description and the criteria

    @property
    def has_both_kinds(self) -> bool:
        return bool((self.labels > 0).any() and (self.labels < 0).any())

    def check(self, rows: int) -> None:
        for name in ("labels", "embeddings", "seconds", "full_texts", "answers"):
            if (array := getattr(self, name)) is not None and len(array) != rows:
                raise ValueError(f"There are {rows} citations, but {name} for {len(array)}.")
        for term, holders in self.terms.items():
            if len(holders) and not 0 <= np.min(holders) <= np.max(holders) < rows:
                raise ValueError(f"There are {rows} citations, and “{term.text}” names a row beyond them.")
