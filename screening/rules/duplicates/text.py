"""Text reduced to words, without what databases write differently."""

import html
import re
import unicodedata

_MARKUP = re.compile(r"</?(?:i|b|u|em|strong|sub|sup|inf|scp|italic|bold)>", re.IGNORECASE)
_SPELLED_OUT = {
    **{"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "κ": "kappa"},
    **{"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"},
    **{"&": " and ", "+": " plus ", "'": "", "’": ""},
}
_NUMBER = re.compile(r"\d+(?: \d{3}\b)*")
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in {
        "(?<![isu])s$": "",
        "[ao]e": "e",
        "(?<=..)our": "or",
        "(?<=..[iy])s(?=e|at|ing)": "z",
        "(?<=[bt])re$": "er",
        "sulph": "sulf",
        "leuc": "leuk",
        "ageing": "aging",
        "(?<=og)ue$|(?<=gram)me$|(?<=l)l": "",
    }.items()
]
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


def without_markup(text: str) -> str:
    return _MARKUP.sub("", html.unescape(text)) if "&" in text or "<" in text else text


def words(text: str) -> list[str]:
    """The words of any script, without case, accents, markup or punctuation."""
    return unicodedata.normalize("NFKD", without_markup(text)).casefold().translate(_FOLDING).split()


def numbers(joined_words: str) -> list[str]:
    """The runs of digits: "1,310" gives one, and "1.5" two."""
    return [number.replace(" ", "") for number in _NUMBER.findall(joined_words)]


def in_one_spelling(word: str) -> str:
    """British and American spellings made equal, and singular and plural.

    No other slip is forgiven, since one letter makes "abduction" of "adduction", or "ileum" of "ilium".
    """
    if len(word) >= 5 and word.isalpha():
        for pattern, replacement in _SPELLINGS:
            word = pattern.sub(replacement, word)
    return word
