"""The works that a methods text may cite."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Reference:
    short: str  # as it stands in a sentence
    full: str
    doi: str = ""

    @property
    def text(self) -> str:
        return f"{self.full} doi:{self.doi}" if self.doi else self.full


WALLACE_2012 = Reference(
    "Wallace 2012",
    "Wallace BC. Machine learning in health informatics: making better use of domain experts [dissertation]. "
    "Medford (MA): Tufts University; 2012.",
)
