"""What the stopping rules know of a review. Like them, it needs only numpy."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np


class Stretch(NamedTuple):
    """Screening that drew from one fixed pool, until now."""

    relevant: np.ndarray  # its decisions, in order
    unscreened: int  # what is left of that pool
    latecomers: int  # unscreened citations that arrived after it began, of which it can say nothing


@dataclass(frozen=True)
class History:
    citations: int  # screened or not
    relevant: np.ndarray  # bool for each screened citation, in the order screened
    # Bool for each of those: served best first, or at random. False for imported and hand-picked decisions,
    # which count as screened and found but say nothing about the rest. None means all.
    served: np.ndarray | None = None
    # For each citation, the screened ones first: how many had been screened when it was imported.
    # None means that all were there from the start.
    arrived: np.ndarray | None = None

    def __post_init__(self) -> None:
        if self.screened > self.citations:
            raise ValueError(f"There are {self.screened} decisions for {self.citations} citations.")
        if self.served is not None and len(self.served) != self.screened:
            raise ValueError("`served` needs one entry for each decision.")
        if self.arrived is not None and len(self.arrived) != self.citations:
            raise ValueError("`arrived` needs one entry for each citation.")
        if (self.relevant != np.asarray(self.relevant, dtype=bool)).any():
            raise ValueError("`relevant` must hold only true and false.")

    @property
    def screened(self) -> int:
        return len(self.relevant)

    @property
    def unscreened(self) -> int:
        return self.citations - self.screened

    @property
    def found(self) -> int:
        return int(np.count_nonzero(self.relevant))

    def may_miss(self, recall_target: float) -> int:
        """The most relevant citations that can stay unfound with the target still met."""
        if not 0 < recall_target <= 1:
            raise ValueError(f"A recall target lies above 0 and at most at 1, unlike {recall_target}.")
        # In floating point 33 / 0.55 is just under 60.
        return math.floor(self.found / Fraction(str(recall_target))) - self.found

    def stretches(self) -> Iterator[Stretch]:
        """One from the start, and one from each later import. The last has no latecomers."""
        relevant = np.asarray(self.relevant, dtype=bool)
        served = np.ones(self.screened, dtype=bool) if self.served is None else np.asarray(self.served, bool)
        if self.arrived is None or not np.any(self.arrived):
            yield Stretch(relevant[served], self.unscreened, 0)
            return
        arrived = np.asarray(self.arrived)
        for start in [0, *np.unique(arrived[arrived > 0])]:
            drawn = served & (arrived[: self.screened] <= start)
            drawn[:start] = False
            latecomers = int(np.count_nonzero(arrived[self.screened :] > start))
            yield Stretch(relevant[drawn], self.unscreened - latecomers, latecomers)
