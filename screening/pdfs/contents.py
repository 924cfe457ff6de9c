"""What Winnow learns of a PDF."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from typing import IO, NamedTuple

from screening.pdfs.limits import MAX_PAGES, MAX_PDF_BYTES, MEGABYTE

HEAD_BYTES = 4096
FIRST_PAGES = 3  # a library's cover sheet may come before a publisher's


class Problem(StrEnum):
    EMPTY = "empty"
    WEB_PAGE = "web_page"
    NOT_PDF = "not_pdf"
    TOO_LARGE = "too_large"
    TOO_MANY_PAGES = "too_many_pages"
    DAMAGED = "damaged"
    LOCKED = "locked"
    TOO_SLOW = "too_slow"
    TOO_MUCH_MEMORY = "too_much_memory"
    SCANNED = "scanned"

    @property
    def message(self) -> str:
        return _MESSAGES[self]


_MESSAGES = {
    Problem.EMPTY: "This file is empty. Download it again.",
    Problem.WEB_PAGE: "This is a web page, not a PDF. It may be a publisher's sign-in page. "
    "Open the article in your browser and download its PDF.",
    Problem.NOT_PDF: "This file is not a PDF.",
    Problem.TOO_LARGE: f"This file is larger than the limit of {MAX_PDF_BYTES // MEGABYTE} MB for a PDF.",
    Problem.TOO_MANY_PAGES: f"This PDF has more than the limit of {MAX_PAGES:,} pages.",
    Problem.DAMAGED: "This PDF is damaged, or its download was cut short. Download it again.",
    Problem.LOCKED: "This PDF is locked with a password. Open it and save a copy without one.",
    Problem.TOO_SLOW: "This PDF took too long to read, and may be damaged. Print it to a new PDF.",
    Problem.TOO_MUCH_MEMORY: "This PDF took too much memory to read, and may be damaged. "
    "Print it to a new PDF.",
    Problem.SCANNED: "This PDF is a scan: its pages are pictures, with no text to match or search.",
}


class Line(NamedTuple):
    text: str
    size: float  # of its type, in points
    top: float  # from the top of the page to its baseline, in points
    bold: bool = False


@dataclass(frozen=True)
class Contents:
    pages: int | None = None
    first_pages: list[list[Line]] = field(default_factory=list)
    problem: Problem | None = None

    @property
    def text(self) -> str:
        """Of the first pages."""
        return "\n".join(line.text for page in self.first_pages for line in page)

    @property
    def is_readable(self) -> bool:
        """By a person, who can read a scan too."""
        return self.problem in (None, Problem.SCANNED)


def evident_problem(file: IO[bytes]) -> Problem | None:
    """What shows without parsing, so that the web process may ask. It rewinds the file."""
    size = file.seek(0, 2)
    file.seek(0)
    head = file.read(HEAD_BYTES)
    file.seek(0)
    if not size:
        return Problem.EMPTY
    if size > MAX_PDF_BYTES:
        return Problem.TOO_LARGE
    # Readers allow that much before it. A zip of PDFs may have it there too.
    if b"%PDF-" in head[:1024] and not head.startswith(b"PK"):
        return None
    is_web_page = re.search(rb"<(!doctype html|html|head|body|script|meta)\b", head, re.IGNORECASE)
    return Problem.WEB_PAGE if is_web_page else Problem.NOT_PDF
