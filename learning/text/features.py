"""A project's citations as numbers: counted once, extended as more arrive, and stored as arrays."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Self

import numpy as np

from learning.text import hashing
from learning.text.documents import Document
from learning.text.hashing import FORMAT, Counts

if TYPE_CHECKING:
    from learning.text.space import Space  # with scipy, which a worker that only counts can do without

_BATCH = 200  # few enough that their words stay in the processor's cache
_BLOCK = 2000  # rows, which are stored together


class StaleFeatures(ValueError):
    """The arrays are of another format. They are only a cache: build the features again."""


class Features:
    """One row for each document, in the order given.

    The first ranking works out `space`, which takes seconds on a large project: keep the object between
    rankings.
    """

    def __init__(self, documents: Iterable[Document] = ()) -> None:
        self._arrays = ChainMap({"words": np.zeros(0, np.int32)})
        self._blocks = 0
        self._space: Space | None = None
        self.extend(documents)

    def __len__(self) -> int:
        return len(self.words)

    @property
    def words(self) -> np.ndarray:
        """The length of each row's title and abstract, as the reading-time model counts it."""
        return self._arrays["words"]

    def extend(self, documents: Iterable[Document]) -> None:
        """Add rows at the end. The result is the same as if all had been given at once."""
        stream = iter(documents)
        batches, words = iter(lambda: list(islice(stream, _BATCH)), []), [self.words]
        while block := list(islice(batches, _BLOCK // _BATCH)):
            words.append(np.array([document.length for batch in block for document in batch], np.int32))
            self._add(list(map(hashing.count, block)))
            self._space = None
        self._arrays["words"] = np.concatenate(words)

    def _add(self, parts: list[Counts]) -> None:
        if self._blocks and len((last := self._block(self._blocks - 1)).sizes) < _BLOCK:
            parts = [last, *parts]
        else:
            self._blocks += 1
        for name, arrays in zip(Counts._fields, zip(*parts, strict=True), strict=True):
            self._arrays[f"{name}_{self._blocks - 1}"] = np.concatenate(arrays)

    def _block(self, number: int) -> Counts:
        return Counts(*(self._arrays[f"{name}_{number}"] for name in Counts._fields))

    def _counts(self) -> Iterator[Counts]:
        return map(self._block, range(self._blocks))

    @property
    def space(self) -> "Space":
        from learning.text.space import Space

        # Not a cached_property, whose one lock before Python 3.12 makes a small project wait for a large.
        if self._space is None:
            self._space = Space(self._counts)
        return self._space

    def for_fitting(self) -> dict[str, np.ndarray]:
        """All that models read. `from_fitting` makes of it features that cannot be extended or stored."""
        return {"words": self.words, **self.space.to_arrays()}

    @classmethod
    def from_fitting(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        from learning.text.space import Space

        features = cls()
        features._arrays["words"], features._space = arrays["words"], Space.from_arrays(arrays)
        return features

    def to_arrays(self) -> dict[str, np.ndarray]:
        names = [f"{name}_{number}" for name in Counts._fields for number in range(self._blocks)]
        about = {"format": np.array(FORMAT), "blocks": np.array(self._blocks), "words": self.words}
        return about | {name: self._arrays[name] for name in names}

    @classmethod
    def from_arrays(cls, stored: Mapping[str, np.ndarray]) -> Self:
        """It takes a block from `stored` whenever it needs one, so a file is never all in memory."""
        if (found := stored.get("format")) != FORMAT:
            raise StaleFeatures(f"These features cannot be read: their format is {found}, not {FORMAT}.")
        features = cls()
        features._arrays = ChainMap({"words": stored["words"]}, stored)  # type: ignore[arg-type]
        features._blocks = int(stored["blocks"])
        return features
