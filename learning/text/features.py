"""A project's citations as numbers: counted once, extended as more arrive, and cached as bytes."""

import io
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Self
from zipfile import BadZipFile

import numpy as np

from learning.text import hashing
from learning.text.documents import Document
from learning.text.hashing import FORMAT
from learning.text.space import Space

_BATCH = 200  # few enough that their words stay in the processor's cache
_ARRAYS = {"sizes": np.int32, "columns": np.int32, "counts": np.uint8, "words": np.int32}


class StaleFeatures(ValueError):
    """The bytes are damaged or of another format. They are only a cache: build the features again."""


class Features:
    """One row for each document, in the order given.

    The first ranking works out `space`, which takes seconds on a large project: keep the object between
    rankings.
    """

    def __init__(self, documents: Iterable[Document] = ()) -> None:
        self._arrays = {name: np.zeros(0, dtype) for name, dtype in _ARRAYS.items()}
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
        batches = [tuple(self._arrays.values())]
        while batch := list(islice(stream, _BATCH)):
            words = np.array([document.length for document in batch], dtype=np.int32)
            batches.append((*hashing.count(batch), words))
        if len(batches) > 1:
            self._space = None
            self._arrays = dict(zip(_ARRAYS, map(np.concatenate, zip(*batches, strict=True)), strict=True))

    @property
    def space(self) -> Space:
        # Not a cached_property, whose one lock before Python 3.12 makes a small project wait for a large.
        if self._space is None:
            self._space = Space(self._arrays["sizes"], self._arrays["columns"], self._arrays["counts"])
        return self._space

    def for_fitting(self) -> dict[str, np.ndarray]:
        """All that models read. `from_fitting` makes of it features that cannot be extended or stored."""
        return {"words": self.words, **self.space.to_arrays()}

    @classmethod
    def from_fitting(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        features = cls()
        features._arrays, features._space = {"words": arrays["words"]}, Space.from_arrays(arrays)
        return features

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez(buffer, allow_pickle=False, format=FORMAT, **self._arrays)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes | memoryview) -> Self:
        features = cls()
        try:
            with np.load(io.BytesIO(data), allow_pickle=False) as stored:
                if stored["format"] != FORMAT:
                    raise ValueError(f"their format is {stored['format']}, not {FORMAT}")
                features._arrays = {name: stored[name] for name in _ARRAYS}
        except (BadZipFile, EOFError, KeyError, ValueError) as error:
            raise StaleFeatures(f"These features cannot be read: {error}") from error
        return features
