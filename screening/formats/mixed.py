"""Noticing that files of different formats were joined. A file has one reader, which passes over the rest."""

import re
from collections.abc import Iterator
from functools import cache

from .readers import all_readers, delimited, ris
from .source import Source

_OVERLAP = 4000


def note_other_formats(source: Source, own: str) -> None:
    if source.is_container or source.is_even_table:
        return
    first_lines: dict[tuple[str, str], int] = {}
    for line, text in _windows(source):
        for at, name, separator in _signatures_in(text):
            if own == ris.NAME and (line or at) and text.startswith(ris.SHARED_WITH_OVID, at):
                continue
            if (name, separator) not in first_lines:
                first_lines[name, separator] = line + text.count("\n", 0, at + 1)
    is_mixed_table = sum(name == delimited.NAME for name, _ in first_lines) > 1
    for (name, _), line in first_lines.items():
        if name != own:
            remark = f"The text here looks like {name}, but the file was read as {own}."
        elif name == delimited.NAME and is_mixed_table:
            remark = "The file's tables have different separators, and only one was used."
        else:
            continue
        source.note(line, f"{remark} Citations may be missing: import each part as a file of its own.")


def _windows(source: Source) -> Iterator[tuple[int, str]]:
    """The text in overlapping pieces, each with the line that it starts on."""
    line, rest = 0, "\n"
    for chunk in source.chunks():
        text = rest + chunk
        yield line, text
        rest = text[-_OVERLAP:]
        line += text.count("\n", 0, len(text) - len(rest))
    yield line, rest + "\n\n"


def _signatures_in(text: str) -> Iterator[tuple[int, str, str]]:
    """The place and format of each signature and, for a table's header, its separator."""
    for pattern, names in _searches():
        for found in pattern.finditer(text):
            yield found.start(), names[(found.lastindex or 1) - 1], ""
    for at, separator in delimited.headers_in(text):
        yield at, delimited.NAME, separator


@cache
def _searches() -> list[tuple[re.Pattern[str], list[str]]]:
    """Patterns, each with the formats of its groups. For speed, signatures that start a line share one."""
    signatures = {reader.NAME: reader.SIGNATURE for reader in all_readers() if reader.SIGNATURE}
    at_start = {name: f"({found.pattern})" for name, found in signatures.items() if found.starts_line}
    anywhere = [
        (re.compile(found.pattern), [name]) for name, found in signatures.items() if not found.starts_line
    ]
    return [(re.compile(f"\n(?:{'|'.join(at_start.values())})"), list(at_start)), *anywhere]
