"""A project's citations as numbers: counted once, extended as more arrive, and cached as bytes."""

import io
from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from typing import Self
from zipfile import BadZipFile

import numpy as np

from learning import hashing
from learning.documents import Document
from learning.hashing import FORMAT
from learning.space import Space

_BATCH = 1000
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
            self.__dict__.pop("space", None)
            self._arrays = dict(zip(_ARRAYS, map(np.concatenate, zip(*batches, strict=True)), strict=True))

    @cached_property
    def space(self) -> Space:
        arrays = self._arrays
        return Space(arrays["sizes"], arrays["columns"], arrays["counts"])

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
