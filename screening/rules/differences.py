"""The words in which two texts differ."""

import re
import unicodedata
from difflib import SequenceMatcher
from typing import NamedTuple

# Comparing takes quadratic time or more, so the words after these are taken as one.
MAX_WORDS = 800
# Signs such as these tell studies apart. Chinese and Japanese have no spaces, so each character is a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"(?:[^\W{_UNSPACED}]|[\u0300-\u036f]|(?<=\d)\.(?=\d))+|[{_UNSPACED}<>≤≥=+±]")


class Piece(NamedTuple):
    text: str
    differs: bool


class _Word(NamedTuple):
    start: int
    end: int
    key: str


def compare(first: str, second: str) -> tuple[list[Piece], list[Piece]]:
    """Each text, whole, in pieces. Case, accents, punctuation and a missing text make no difference."""
    left, right = _words(first), _words(second)
    changes = []
    if left and right:
        matcher = SequenceMatcher(None, [w.key for w in left], [w.key for w in right], autojunk=False)
        changes = [change for change in matcher.get_opcodes() if change[0] != "equal"]
    return (
        _pieces(first, [left[start:end] for _, start, end, _, _ in changes]),
        _pieces(second, [right[start:end] for _, _, _, start, end in changes]),
    )


def _words(text: str) -> list[_Word]:
    words = [_Word(*found.span(), _plain(found[0])) for found in _WORD.finditer(text)]
    if rest := words[MAX_WORDS:]:
        words[MAX_WORDS:] = [_Word(rest[0].start, rest[-1].end, " ".join(word.key for word in rest))]
    return words


def _plain(word: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word.casefold()))


def _pieces(text: str, runs: list[list[_Word]]) -> list[Piece]:
    pieces, position = [], 0
    for run in filter(None, runs):
        start, end = run[0].start, run[-1].end
        pieces += [Piece(text[position:start], False), Piece(text[start:end], True)]
        position = end
    return [piece for piece in [*pieces, Piece(text[position:], False)] if piece.text]
