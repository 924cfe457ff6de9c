"""Reads a project's criteria, which are stored as two texts, as a list."""

import re
from typing import NamedTuple

INCLUDE, EXCLUDE = "include", "exclude"
PICO = ["Population", "Intervention", "Comparator", "Outcome", "Study design"]

_KNOWN_HEADING = re.compile(
    r"(?:types? of )?(?:population|participant|patient|intervention|exposure|comparator|comparison|control"
    r"|outcome|(?:study )?design|study type|setting|timing|language|index test|reference standard|other)s?",
    re.IGNORECASE,
)
_MAX_HEADING_WORDS = 3
# Word pastes its bullets as the last two. A sign, a decimal and an initial, as in "E. coli", are no markers.
_BULLETS = "•◦▪■●○‣⁃\uf0b7\uf0a7"
_MARKER = re.compile(
    rf"[{_BULLETS}]\s*|(?:[-–—*·]|o(?=\t)|\d{{1,2}}\.|[a-z]\.|[ivx]+\.|\(?(?:\d{{1,2}}|[A-Za-z]|[ivx]+)\))(?:\s+|$)"
    r"|-(?=[^\W\d])|\d{1,2}[.)](?=[A-Z])"
)


class Criterion(NamedTuple):
    kind: str  # INCLUDE or EXCLUDE
    heading: str  # empty where it stands under none
    text: str
    is_part: bool = False  # it is indented under the criterion before it


def criteria(inclusion: str, exclusion: str) -> list[Criterion]:
    """One for each line, in the order typed, without its bullet or number.

    A short line that ends in a colon is a heading for the lines below it. A PICO heading may also begin its
    line, as in "Population: adults". No word is lost, except a PICO heading with nothing under it.
    """
    return [*_read(INCLUDE, inclusion), *_read(EXCLUDE, exclusion)]


class _Line(NamedTuple):
    indent: int
    is_marked: bool
    text: str


def _read(kind: str, text: str) -> list[Criterion]:
    found: list[Criterion] = []
    heading, indent, lines = "", None, _lines(text)
    heads_one_line = False
    for place, line in enumerate(lines):
        before, colon, after = (part.strip() for part in line.text.partition(":"))
        is_known = bool(colon and _KNOWN_HEADING.fullmatch(before))
        is_short = bool(colon and before) and len(before.split()) <= _MAX_HEADING_WORDS and not line.is_marked
        has_items = place + 1 < len(lines) and not lines[place + 1].text.endswith(":")
        if not after and (is_known or (is_short and has_items)):
            heading, indent, heads_one_line = before, None, False
        elif is_known:
            heading, indent, heads_one_line = before, line.indent, True
            found.append(Criterion(kind, heading, after))
        else:
            is_part = indent is not None and line.indent > indent
            if not is_part:
                heading, indent = "" if heads_one_line else heading, line.indent
            found.append(Criterion(kind, heading, line.text, is_part))
    return found


def _lines(text: str) -> list[_Line]:
    lines: list[_Line] = []
    for typed in re.sub(rf"(?<=\S)[ \t]+(?=[{_BULLETS}])", "\n", text).splitlines():
        marker = _MARKER.match(stripped := typed.lstrip())
        words = " ".join(stripped[marker.end() if marker else 0 :].split())
        indent = len(typed[: len(typed) - len(stripped)].expandtabs(4))
        if not marker and words[:1].islower() and lines and lines[-1].is_marked:
            # The rest of a line that was wrapped where it was copied from.
            lines[-1] = lines[-1]._replace(text=f"{lines[-1].text} {words}")
        elif words:
            lines.append(_Line(indent, bool(marker), words))
    return lines
