"""What the learner sees of a citation."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Document:
    title: str
    abstract: str = ""
    keywords: Sequence[str] = ()
    publication_types: Sequence[str] = ()  # without those that nearly every article has

    @property
    def length(self) -> int:
        """How many words a reviewer has to read."""
        return sum(text.count(" ") + text.count("\n") + 1 for text in (self.title, self.abstract) if text)
