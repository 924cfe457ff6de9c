"""Percent agreement and Cohen's kappa."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Agreement:
    compared: int = 0  # pairs of votes
    agreed: int = 0
    by_chance: float = 0  # how many agreements the reviewers' own rates would give

    @classmethod
    def of(cls, table: Mapping[tuple[str, str], int]) -> Self:
        """From how often two reviewers gave each pair of labels."""
        first: Counter[str] = Counter()
        second: Counter[str] = Counter()
        for (one, other), count in table.items():
            first[one] += count
            second[other] += count
        agreed = sum(count for (one, other), count in table.items() if one == other)
        by_chance = sum(first[label] * second[label] for label in first) / max(1, first.total())
        return cls(first.total(), agreed, by_chance)

    @classmethod
    def pooled(cls, pairs: Iterable["Agreement"]) -> Self:
        """Observed and chance agreement summed over pairs of reviewers."""
        return cls(*map(sum, zip(*((p.compared, p.agreed, p.by_chance) for p in pairs), strict=True)))

    @property
    def percent(self) -> float | None:
        return 100 * self.agreed / self.compared if self.compared else None

    @property
    def kappa(self) -> float | None:
        """None while both have given one and the same label throughout."""
        possible = self.compared - self.by_chance
        return (self.agreed - self.by_chance) / possible if possible else None

    @property
    def wording(self) -> str:
        """Landis and Koch's bands."""
        if self.kappa is None:
            return "too early to say"
        bands = [
            (0.8, "almost perfect"),
            (0.6, "substantial"),
            (0.4, "moderate"),
            (0.2, "fair"),
            (0, "slight"),
        ]
        return next((word for floor, word in bands if self.kappa > floor), "no better than chance")
