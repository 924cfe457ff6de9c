"""One file as readers see it."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import BinaryIO

from . import limits
from .encoding import detect_encoding
from .errors import FormatError

_CHUNK_BYTES = 256 * 1024
_LINE_END = re.compile(r"\r\r\n|\r\n?")
_LINES_NAMED = 10


@dataclass
class Source:
    stream: BinaryIO
    name: str
    chosen_mapping: dict[str, str] | None = None
    keep_empty: bool = False
    warnings: list[str] = field(default_factory=list)
    # Set by readers of tables.
    columns: list[str] = field(default_factory=list)
    mapping: dict[str, str] = field(default_factory=dict)
    fraction_read: float = 0.0
    _noted: dict[str, list[int]] = field(default_factory=dict)

    @cached_property
    def size(self) -> int:
        self.stream.seek(0, io.SEEK_END)
        return self.stream.tell()

    @cached_property
    def first_bytes(self) -> bytes:
        self.stream.seek(0)
        return self.stream.read(_CHUNK_BYTES)

    @cached_property
    def encoding(self) -> str:
        encoding, guessed = detect_encoding(self.stream)
        if guessed:
            self.warnings.append(
                f"The file is not UTF-8, so its encoding was guessed ({encoding}). Check accented letters."
            )
        return encoding

    @cached_property
    def head(self) -> str:
        """The start of the text, by which readers recognise their format."""
        return next(self.chunks(), "")

    def chunks(self) -> Iterator[str]:
        """The text, with every line end as a newline, and without NULs or byte-order marks."""
        decoder = codecs.getincrementaldecoder(self.encoding)("replace")
        position, held = 0, ""
        while position < self.size:
            self.stream.seek(position)
            data = self.stream.read(_CHUNK_BYTES)
            position += _CHUNK_BYTES
            self.fraction_read = min(1.0, position / self.size)
            last = position >= self.size
            text = held + decoder.decode(data, final=last)
            # A line end may straddle two chunks.
            end = len(text) if last else len(text) - 2 + len(text[-2:].rstrip("\r"))
            text, held = text[:end], text[end:]
            if "\r" in text:
                text = _LINE_END.sub("\n", text)
            yield text.replace("\0", "").replace("\ufeff", "")

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line, without its end, and its number."""
        number, rest = 1, ""
        for chunk in self.chunks():
            *whole, rest = (rest + chunk).split("\n")
            if len(rest) > limits.MAX_RECORD_CHARACTERS:
                raise too_long(number + len(whole))
            yield from enumerate(whole, number)
            number += len(whole)
        if rest := rest.rstrip("\x1a"):
            yield number, rest

    def note(self, line: int, remark: str) -> None:
        """Remark on a record that is kept. All lines with the same remark share one warning."""
        self._noted.setdefault(remark, []).append(line)

    def all_warnings(self) -> list[str]:
        noted = []
        for remark, lines in self._noted.items():
            named = ", ".join(map(str, lines[:_LINES_NAMED]))
            more = f" and {len(lines) - _LINES_NAMED:,} more" if len(lines) > _LINES_NAMED else ""
            noted.append(f"{'Lines' if len(lines) > 1 else 'Line'} {named}{more}: {remark}")
        return self.warnings + noted


def too_long(line: int) -> FormatError:
    return FormatError(
        f"The record at line {line} is longer than the limit of {limits.MAX_RECORD_CHARACTERS:,} characters."
    )
