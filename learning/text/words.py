"""One idea of a word, shared by the features, the term matcher and the explanations."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

# Scripts that put no spaces between words (Thai, Lao, Burmese, Khmer, kana, Han), and Hangul, which
# glues particles to them. Each of their characters counts as a word.
UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3"
    "\U00020000-\U0003ffff"
)
# These carry meaning in a term such as "HER2+" or "OR =". Other punctuation only separates words.
SYMBOLS = "%+<=>"
LETTER = f"[^ {SYMBOLS}{UNSPACED}]"
WORD = re.compile(f"[{UNSPACED}{SYMBOLS}]|{LETTER}+")

_UNSPACED = re.compile(f"[{UNSPACED}]")
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u064b-\u0652\u00ad\u200c\u200d\u2060\ufe00-\ufe0f]")


class _Folding(dict[int, str]):
    """A table for `str.translate` that works out each character on first sight."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        # A trade mark sign would otherwise become the letters "tm" at the end of a drug's name.
        if unicodedata.category(character) in ("So", "Sk"):
            character = " "
        plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", character).casefold())
        self[code] = "".join(
            part if part in SYMBOLS or unicodedata.category(part)[0] in "LMN" else " "
            for part in unicodedata.normalize("NFC", plain)
        )
        return self[code]


_FOLDING = _Folding()
_ASCII_FOLDING = bytes(ord(_FOLDING[code]) if code < 128 else code for code in range(256))
_BEYOND_ASCII = re.compile("[^\0-\x7f]+")


def fold(text: str) -> str:
    """Lower the case, drop accents and turn punctuation into spaces, a character at a time."""
    # The same as text.translate(_FOLDING), which one character beyond ASCII would slow tenfold.
    folded = text.encode(errors="surrogatepass").translate(_ASCII_FOLDING).decode(errors="surrogatepass")
    return folded if folded.isascii() else _BEYOND_ASCII.sub(lambda run: run[0].translate(_FOLDING), folded)


def fold_with_offsets(text: str) -> tuple[str, Sequence[int]]:
    """The folded text and, for each of its characters and its end, the offset in the original."""
    if text.isascii():
        return fold(text), range(len(text) + 1)
    offsets = [offset for offset, character in enumerate(text) for _ in _FOLDING[ord(character)]]
    return fold(text), [*offsets, len(text)]


def original_span(offsets: Sequence[int], start: int, end: int) -> tuple[int, int]:
    """Where a span of folded text came from, with any accents that trail its last letter."""
    return offsets[start], max(offsets[end], offsets[end - 1] + 1)


def words(text: str) -> list[str]:
    """The matches of WORD in the folded text."""
    return spaced(text).split()


def spaced(text: str) -> str:
    """The folded text, with at least one space between every two words."""
    folded = fold(text)
    if not folded.isascii() and _UNSPACED.search(folded):
        return " ".join(WORD.findall(folded))
    for symbol in SYMBOLS:
        if symbol in folded:
            folded = folded.replace(symbol, f" {symbol} ")
    return folded


class Word(NamedTuple):
    folded: str
    start: int
    end: int


def spelled_words(text: str) -> list[Word]:
    """`words`, each with its place in the original."""
    folded, offsets = fold_with_offsets(text)
    return [Word(match[0], *original_span(offsets, *match.span())) for match in WORD.finditer(folded)]


def joined(text: str, first: Word, second: Word) -> bool:
    """Whether two neighbours read as a phrase, with no more than a space or a hyphen between them."""
    return text[first.end : second.start] in ("", " ", "-", "\u2010", "\u2011", "\u00a0")
