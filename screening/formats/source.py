"""One file as readers see it."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import BinaryIO

from . import limits
from .encoding import ENCODINGS, UTF_8, Detected, detect
from .errors import FormatError, LimitError

ZIP_SIGNATURE = b"PK\x03\x04"
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"

_FIRST_BYTES = limits.MEGABYTE
_CHUNK_CHARACTERS = 256 * 1024
_LINE_END = re.compile(r"\r\r\n|\r\n?")
_LINES_NAMED = 10


@dataclass
class Source:
    stream: BinaryIO
    # The file's name, when it is inside an archive.
    member: str = ""
    chosen_mapping: dict[str, str] | None = None
    chosen_encoding: str = ""
    keep_empty: bool = False
    warnings: list[str] = field(init=False, default_factory=list)
    # Set by readers of tables.
    columns: list[str] = field(init=False, default_factory=list)
    mapping: dict[str, str] = field(init=False, default_factory=dict)
    # Every row is as wide as its header, so nothing in the file is in another format.
    is_even_table: bool = field(init=False, default=False)
    fraction_read: float = field(init=False, default=0.0)
    _noted: dict[str, list[int]] = field(init=False, default_factory=dict)

    @cached_property
    def size(self) -> int:
        self.stream.seek(0, io.SEEK_END)
        return self.stream.tell()

    @cached_property
    def first_bytes(self) -> bytes:
        self.stream.seek(0)
        return self.stream.read(_FIRST_BYTES)

    @property
    def is_container(self) -> bool:
        return self.first_bytes.startswith((ZIP_SIGNATURE, OLE_SIGNATURE))

    @cached_property
    def detected(self) -> Detected:
        return detect(self.first_bytes)

    @cached_property
    def encoding(self) -> str:
        if self.is_container:
            return ""
        # An archive's files may differ, and a choice is meant for those that are not UTF-8.
        if self.member and self.detected.encoding == UTF_8 and not self.first_bytes.isascii():
            return UTF_8
        return self.chosen_encoding or self.detected.encoding

    @cached_property
    def head(self) -> str:
        """The start of the text, by which readers recognise their format."""
        return "" if self.is_container else next(self.chunks(), "")

    def chunks(self) -> Iterator[str]:
        """The text from its start, with every line end as a newline, and without NULs or byte-order marks."""
        self.stream.seek(0)
        # Line ends are translated below, since Python would count CR CR LF as two.
        text = io.TextIOWrapper(self.stream, self.encoding, errors="replace", newline="\n")
        try:
            while chunk := text.read(_CHUNK_CHARACTERS) + text.readline(_CHUNK_CHARACTERS):
                self.fraction_read = self.stream.tell() / self.size
                if "\r" in chunk:
                    chunk = _LINE_END.sub("\n", chunk)
                yield chunk.replace("\0", "").replace("\ufeff", "")
        except UnicodeError as error:
            raise FormatError(
                f"The file's encoding is not {ENCODINGS[self.encoding]}. Choose another."
            ) from error
        finally:
            # The wrapper would close the caller's stream.
            if not self.stream.closed:
                text.detach()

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

    def parted_lines(self, joint: re.Pattern[str]) -> Iterator[tuple[int, str]]:
        """As `lines`, but a line is split if `joint` finds the start of a second file inside it."""
        for number, line in self.lines():
            if (found := joint.search(line, 1)) and (before := line[: found.start()]).strip():
                yield from ((number, before), (number, ""))
                line = line[found.start() :]
            yield number, line

    def note(self, line: int, remark: str) -> None:
        """Remark on a record that is kept. All lines with the same remark share one warning."""
        self._noted.setdefault(remark, []).append(line)

    def all_warnings(self) -> list[str]:
        noted = []
        for remark, lines in self._noted.items():
            named = ", ".join(map(str, lines[:_LINES_NAMED]))
            more = f" and {len(lines) - _LINES_NAMED:,} more" if len(lines) > _LINES_NAMED else ""
            noted.append(f"{'Lines' if len(lines) > 1 else 'Line'} {named}{more}: {remark}")
        return [f"{self.member}: {text}" if self.member else text for text in self.warnings + noted]


def too_long(line: int) -> LimitError:
    return LimitError(f"The record at line {line} is longer than", limits.MAX_RECORD_CHARACTERS, "characters")


def too_large(what: str, limit_in_bytes: int) -> LimitError:
    return LimitError(f"{what} larger than", limit_in_bytes // limits.MEGABYTE, "MB")
