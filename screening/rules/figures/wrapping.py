"""Breaks text into lines that fit, without knowing which font will draw it."""

import re
import unicodedata

from screening.rules.figures.shapes import FONT_SIZE

# Control characters, and those that would turn the number after a name back to front.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def words_of(text: str) -> list[str]:
    return _UNSAFE.sub(" ", text).split(" ")


def wrapped(words: list[str], room: float) -> list[str]:
    """A word is broken only if it is too long for a line of its own."""
    lines = [""]
    for word in words:
        if lines[-1] and width(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
            continue
        if lines[-1]:
            lines.append("")
        for letter in word:
            if width(lines[-1] + letter) > room:
                lines.append("")
            lines[-1] += letter
    return lines


def width(text: str) -> float:
    """At least as wide as the usual sans-serif fonts draw it."""
    return FONT_SIZE * sum(map(_ems, unicodedata.normalize("NFKD", text)))


def _ems(letter: str) -> float:
    if unicodedata.combining(letter) or "\u1160" <= letter <= "\u11ff":  # or the rest of a Korean syllable
        return 0
    if letter in " ijlI.,:;'":
        return 0.31
    if letter in "frt()[]-/!|":
        return 0.38
    if letter in "mwMW@%":
        return 1.02
    if letter.isascii():
        return 0.58 if letter.islower() or letter.isdigit() else 0.78
    if unicodedata.category(letter) == "So":  # emoji
        return 1.4
    return 0.85 if letter.islower() else 1.15
