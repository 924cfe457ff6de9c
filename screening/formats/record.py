from dataclasses import dataclass, field

# A table's row: its line and its cells.
Row = tuple[int, list[str]]


@dataclass(slots=True)
class Record:
    """One citation. An abstract's paragraphs are parted by a newline; other fields are one line each."""

    source_id: str = ""
    title: str = ""
    abstract: str = ""
    journal: str = ""
    doi: str = ""
    pmid: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    year: int | None = None
    authors: list[str] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    line: int = 0
    # Every other tag or column. The values of a repeated tag are joined by newlines.
    original: dict[str, str] = field(default_factory=dict)
    # The file that held it, when that was inside an archive.
    member: str = ""
    # Read from the fields above by `details`.
    publication_types: list[str] = field(default_factory=list)
    language: str = ""
    issn: str = ""
    url: str = ""
    registrations: list[str] = field(default_factory=list)
    retracted: bool = False


@dataclass(frozen=True, slots=True)
class Problem:
    """A record that was skipped or, with line 0, a whole file of an archive."""

    line: int
    reason: str
    member: str = ""

    def __str__(self) -> str:
        where = ", ".join(filter(None, [self.member, f"line {self.line}" if self.line else ""]))
        return f"{where if self.member else where.capitalize()}: {self.reason}"
