"""RIS, as EndNote, Zotero and Covidence read it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..details import details_of, publication_types
from ..fields import one_line, page_range
from ..record import Record
from ..syntax.names import is_group
from ..tables.columns import simplified
from ..work.ris_notes import NOTE_NAMES, work_note
from ..work.work_columns import unpacked
from .cells import cell_value
from .screened import Layout, Screened
from .zipped import write_zip

# Covidence takes 15,000 records or 50 MB in a file.
MAX_PART_RECORDS = 14_999
MAX_PART_BYTES = 49_000_000

_STANDARD_TAG = re.compile(r"[A-Z][A-Z0-9]")
# Tags that the record's own fields decide, whatever the imported file said.
_OWN_TAGS = {"TY", "ER", "ID", "TI", "AU", "AB", "T2", "JF", "PY", "VL", "IS", "SP", "EP", "DO", "KW", "N1"}
# The first that fits wins: Web of Science calls a paper in a journal's conference issue an article too.
_REFERENCE_TYPES = {
    publication_types.CHAPTER: "CHAP",
    publication_types.BOOK: "BOOK",
    publication_types.THESIS: "THES",
    publication_types.ARTICLE: "JOUR",
    publication_types.CONFERENCE_PAPER: "CONF",
    publication_types.REPORT: "RPRT",
}
# What a book's reference needs, by the names that other formats have for it.
_OF_A_BOOK = {
    "PB": {"pb", "pu", "i", "publisher"},
    "SN": {"isbn", "isbns", "bn"},
}
_PAGE_RANGE = re.compile(r"([A-Za-z]{0,5})([0-9]+)[-–]([A-Za-z]{0,5})([0-9]+)(\D.*)?")


def write_ris(citations: Iterable[Screened], layout: Layout) -> Iterator[bytes]:
    for citation in citations:
        work = {column: cell_value(value) for column, value in layout.work(citation).items()}
        lines = [
            *(f"{tag}  - {_value(text)}" for tag, text in _tags(citation.record) if text.strip()),
            *(f"N1  - {work_note(column, str(v))}" for column, v in work.items() if v not in (None, "")),
            "ER  - ",
        ]
        yield ("\r\n".join(lines) + "\r\n\r\n").encode(errors="replace")


def write_ris_in_parts(citations: Iterable[Screened], layout: Layout) -> Iterator[bytes]:
    parts = _parts(write_ris(citations, layout))
    return write_zip((f"part-{number}.ris", part) for number, part in enumerate(parts, 1))


def _parts(records: Iterable[bytes]) -> Iterator[bytes]:
    part: list[bytes] = []
    size = 0
    for record in records:
        if part and (len(part) == MAX_PART_RECORDS or size + len(record) > MAX_PART_BYTES):
            yield b"".join(part)
            part, size = [], 0
        part.append(record)
        size += len(record)
    yield b"".join(part)


def _value(text: str) -> str:
    """Further lines are indented and lose their double spaces, so no reader can take one for a tag."""
    return "\r\n      ".join(filter(None, map(one_line, text.splitlines())))


def _tags(record: Record) -> Iterator[tuple[str, str]]:
    kind = _reference_type(record)
    first, last = _first_and_last(record.pages)
    # EndNote shows AN. Zotero takes a PMID from a link in Reference Manager's form.
    pmid = [("AN", f"PMID:{record.pmid}"), ("UR", f"PM:{record.pmid}")] if record.pmid else []
    kept = [pair for pair in _kept(record, kind) if pair not in pmid]
    yield from [
        ("TY", kind),
        ("ID", record.source_id),
        ("TI", record.title),
        *(("AU", _author(author)) for author in record.authors),
        ("AB", record.abstract),
        ("T2", record.journal),
        ("PY", str(record.year or "")),
        ("VL", record.volume),
        ("IS", record.issue),
        ("SP", first),
        ("EP", last),
        ("DO", record.doi),
        *pmid[:1],
        *(("KW", keyword) for keyword in record.keywords),
        *_details(record, [("TY", kind), *kept]),
        *kept,
        *pmid[1:],
    ]


def _reference_type(record: Record) -> str:
    fitting = (tag for name, tag in _REFERENCE_TYPES.items() if name in record.publication_types)
    return one_line(record.original.get("TY", "")) or next(fitting, "JOUR")


def _author(name: str) -> str:
    """Reference managers cut a name at its first comma, so a group's only comma is its last character."""
    return one_line(name.replace(",", " ")) + "," if is_group(name) else name


def _first_and_last(pages: str) -> tuple[str, str]:
    """PubMed shortens the last page, as in "123-9" and "S12-4"."""
    if not (found := _PAGE_RANGE.fullmatch(pages)):
        first, _, last = pages.partition("-")
        return (first, last) if page_range(first.strip(), last.strip()) == pages else (pages, "")
    letters, first, last_letters, last, rest = found.groups("")
    whole = first[: -len(last)] + last
    if last_letters in ("", letters) and whole.zfill(len(first)) >= first:
        last_letters, last = letters, whole
    if (letters, first, "") == (last_letters, last, rest):
        return pages, ""
    return letters + first, last_letters + last + rest


def _kept(record: Record, kind: str) -> Iterator[tuple[str, str]]:
    # Other formats give the same letters other meanings.
    from_ris = "TY" in record.original
    for name, text in record.original.items():
        if name.lower() in NOTE_NAMES:
            yield "N1", unpacked(text)[0]  # the work that was packed into it may be out of date
        elif from_ris and _STANDARD_TAG.fullmatch(name) and name not in _OWN_TAGS:
            yield from ((name, line) for line in text.splitlines())
        elif not from_ris and kind != "JOUR":
            yield from ((tag, text) for tag, names in _OF_A_BOOK.items() if simplified(name) in names)


def _details(record: Record, written: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Those that the other tags do not give already."""
    tags: dict[str, str] = {}
    for tag, text in written:
        tags[tag] = f"{tags.get(tag, '')}\n{text}"
    given = Record(**details_of(replace(record, original=tags)))
    types = record.publication_types
    if record.retracted and not given.retracted:
        types = list(dict.fromkeys([*types, publication_types.RETRACTED]))
    if not {*types} <= {*given.publication_types}:
        yield "M3", "; ".join(types)
    if not {*record.registrations} <= {*given.registrations}:
        yield "C8", "; ".join(record.registrations)
    for tag, name in (("LA", "language"), ("SN", "issn"), ("UR", "url")):
        if getattr(record, name) != getattr(given, name):
            yield tag, getattr(record, name)
