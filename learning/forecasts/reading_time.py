"""How long a reviewer takes over a citation (Wallace 2012, section 4.4). Needs numpy alone.

    seconds = β₀ + β₁·words + β₂·min(n, 1000) + β₃·max(n − 1000, 0)

where n counts the reviewer's earlier decisions.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

KNOT = 1000
MAX_SECONDS = 100  # longer than this, the reviewer was doing something else
MIN_SECONDS = 1.0
# Half a minute for an abstract of 200 words, until a reviewer's own times say otherwise.
_USUAL = (10.0, 0.1, 0.0, 0.0)
# A slight pull towards the usual slopes, so that a handful of times cannot give a wild line.
_PULL = np.diag([0.0, 30.0, 100.0, 100.0])


def _design(words: ArrayLike, earlier: ArrayLike) -> np.ndarray:
    words, earlier = np.broadcast_arrays(np.asarray(words, dtype=float), np.asarray(earlier, dtype=float))
    return np.stack([np.ones_like(words), words, earlier.clip(max=KNOT), (earlier - KNOT).clip(0)], axis=-1)


@dataclass(frozen=True)
class ReadingTime:
    coefficients: tuple[float, ...] = _USUAL
    decisions: int = 0

    @classmethod
    def fit(cls, words: ArrayLike, seconds: ArrayLike) -> Self:
        """Least squares over one reviewer's decisions, oldest first. An unknown time is NaN or None."""
        times = np.asarray(seconds, dtype=float)
        usable = (times > 0) & (times <= MAX_SECONDS)
        if not usable.any():
            return cls(decisions=len(times))
        design = _design(words, np.arange(len(times)))[usable]
        targets = np.concatenate([times[usable], _PULL @ _USUAL])
        coefficients = np.linalg.lstsq(np.vstack([design, _PULL]), targets)[0]
        return cls(tuple(coefficients.tolist()), len(times))

    def predict(self, words: ArrayLike) -> np.ndarray:
        """Seconds for citations of these lengths (see `Document.length`), at the reviewer's present pace."""
        return np.clip(_design(words, self.decisions) @ self.coefficients, MIN_SECONDS, MAX_SECONDS)
