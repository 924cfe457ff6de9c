"""Words to hashes of their stems, for many texts at once."""

import re
from collections.abc import Iterable
from zlib import crc32

import numpy as np

from learning.text.words import spaced

STEM_LETTERS = 5

_DIGIT = re.compile(r"\d")
_DIGITS_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_CRC_STEP = np.array([crc32(bytes([byte]), 0xFFFFFFFF) ^ 0xFFFFFFFF for byte in range(256)], np.uint32)


def stem(word: str) -> str:
    """A word's first letters, which serves any language that inflects at the end. Of a number, its shape."""
    if word[0].isdigit():
        return _DIGIT.sub("0", word[:STEM_LETTERS])
    # A name such as CYP2C19 differs from its neighbours only at the end.
    return word if _DIGIT.search(word) else word[:STEM_LETTERS]


def hashed_stems(texts: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each text's number of words, and then the CRC-32 of every word's stem.

    It works on the bytes of all the texts together, since making a string of each word takes several times
    as long. Only names with digits, and words beyond ASCII, go through `stem`.
    """
    encoded = [spaced(text).encode() for text in texts]
    joined = b" ".join([b"", *encoded, b" " * STEM_LETTERS])
    shapes = np.frombuffer(joined.translate(_DIGITS_AS_ZEROS), np.uint8)
    in_word = shapes != ord(" ")
    starts, ends = (np.flatnonzero(in_word[1:] != in_word[:-1]) + 1).reshape(-1, 2).T.copy()
    hashes = _crc_of_openings(shapes, starts, ends - starts)

    def holding(marked: np.ndarray) -> np.ndarray:
        return np.unique(np.searchsorted(starts, np.flatnonzero(marked), "right") - 1)

    digit = shapes == ord("0")
    digit_after_letter = digit & np.roll(in_word & ~digit, 1)
    unusual = holding(digit_after_letter | (shapes > 127))
    spans = zip(starts[unusual].tolist(), ends[unusual].tolist(), strict=True)
    hashes[unusual] = [crc32(stem(joined[start:end].decode()).encode()) for start, end in spans]

    text_ends = np.cumsum([0, *(len(text) + 1 for text in encoded)])
    return np.diff(np.searchsorted(starts, text_ends)), hashes


def _crc_of_openings(characters: np.ndarray, starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The usual table-driven CRC-32, a byte of every word at a time."""
    state = np.full(len(starts), 0xFFFFFFFF, np.uint32)
    for place in range(STEM_LETTERS):
        stepped = _CRC_STEP.take(state.astype(np.uint8) ^ characters[place:].take(starts)) ^ (state >> 8)
        state ^= (state ^ stepped) * (lengths > place)
    return ~state
