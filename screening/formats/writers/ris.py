import re
from collections.abc import Iterable, Iterator

from ..fields import one_line, page_range
from ..record import Record
from ..work.ris_notes import NOTE_NAMES, work_note
from ..work.work_columns import unpacked
from .cells import cell_value
from .screened import Layout, Screened

_STANDARD_TAG = re.compile(r"[A-Z][A-Z0-9]")
# Tags that the record's own fields decide, whatever the imported file said.
_OWN_TAGS = {"TY", "ER", "ID", "TI", "AU", "AB", "T2", "JF", "PY", "VL", "IS", "SP", "EP", "DO", "KW", "N1"}


def write_ris(citations: Iterable[Screened], layout: Layout) -> Iterator[bytes]:
    for citation in citations:
        work = {column: cell_value(value) for column, value in layout.work(citation).items()}
        lines = [
            *(f"{tag}  - {_value(text)}" for tag, text in _tags(citation.record) if text.strip()),
            *(f"N1  - {work_note(column, str(v))}" for column, v in work.items() if v not in (None, "")),
            "ER  - ",
        ]
        yield ("\r\n".join(lines) + "\r\n\r\n").encode(errors="replace")


def _value(text: str) -> str:
    """Further lines are indented and lose their double spaces, so no reader can take one for a tag."""
    return "\r\n      ".join(filter(None, map(one_line, text.splitlines())))


def _tags(record: Record) -> Iterator[tuple[str, str]]:
    first, _, last = record.pages.partition("-")
    if page_range(first.strip(), last.strip()) != record.pages:
        first, last = record.pages, ""
    yield from [
        ("TY", one_line(record.original.get("TY", "")) or "JOUR"),
        ("ID", record.source_id),
        ("TI", record.title),
        *(("AU", author) for author in record.authors),
        ("AB", record.abstract),
        ("T2", record.journal),
        ("PY", str(record.year or "")),
        ("VL", record.volume),
        ("IS", record.issue),
        ("SP", first),
        ("EP", last),
        ("DO", record.doi),
        ("AN", record.pmid and f"PMID:{record.pmid}"),
        *(("KW", keyword) for keyword in record.keywords),
    ]
    # Other formats give the same letters other meanings.
    from_ris = "TY" in record.original
    for name, text in record.original.items():
        if name.lower() in NOTE_NAMES:
            yield "N1", unpacked(text)[0]  # the work that was packed into it may be out of date
        elif from_ris and _STANDARD_TAG.fullmatch(name) and name not in _OWN_TAGS:
            yield from ((name, line) for line in text.splitlines() if line != f"PMID:{record.pmid}")
