"""Text reduced to the words that survive a journey through different databases."""

import html
import re
import unicodedata

_MARKUP = re.compile(r"</?(?:i|b|u|em|strong|sub|sup|inf|scp|italic|bold)>", re.IGNORECASE)
_SPELLED_OUT = {
    **{"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "κ": "kappa"},
    **{"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"},
    **{"&": " and ", "+": " plus ", "'": "", "’": ""},
}
STOP_WORDS = frozenset({"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "the", "to", "with"})


class _Folding(dict[int, str]):
    """A translation table that learns each character when it first meets it."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character in _SPELLED_OUT:
            folded = _SPELLED_OUT[character]
        elif 0x300 <= code <= 0x36F:  # Accents only: the marks of other scripts tell words apart.
            folded = ""
        else:
            folded = character if unicodedata.category(character)[0] in "LMN" else " "
        self[code] = folded
        return folded


_FOLDING = _Folding()


def words(text: str) -> list[str]:
    """The words of any script, without case, accents, markup or punctuation."""
    if "&" in text or "<" in text:
        text = _MARKUP.sub("", html.unescape(text))
    return unicodedata.normalize("NFKD", text).casefold().translate(_FOLDING).split()
