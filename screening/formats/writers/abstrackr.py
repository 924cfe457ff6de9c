"""The decisions layout of abstrackr, which has no place for year, DOI, pages, reasons or probability."""

from collections.abc import Iterable, Iterator, Sequence

from ..record import Record
from ..syntax.names import split_authors
from .delimited import write_csv
from .screened import Layout, Screened

_CODES = {"relevant": 1, "maybe": 0, "irrelevant": -1, "conflict": "x"}
_NONE = "o"
_COLUMNS = [
    "(internal) id",
    "(source) id",
    "pubmed id",
    "keywords",
    "abstract",
    "title",
    "journal",
    "authors",
    "tags",
    "consensus",
]
_NOTE_KINDS = ["general", "population", "intervention/comparator", "outcome"]


def write_abstrackr(citations: Iterable[Screened], layout: Layout) -> Iterator[bytes]:
    notes = [f"{kind} notes ({name})" for name in layout.reviewers for kind in _NOTE_KINDS]
    columns = [*_COLUMNS, *layout.reviewers, *notes, *layout.warning(Screened(Record()))]
    return write_csv(columns, (_row(c, layout) for c in citations))


def _row(citation: Screened, layout: Layout) -> list[object]:
    record = citation.record
    authors = "; ".join(record.authors)
    return [
        citation.id,
        record.source_id,
        record.pmid or 0,
        _listed(record.keywords),
        record.abstract,
        record.title,
        record.journal,
        # A semicolon keeps a lone name such as "Food and Drug Administration" whole.
        authors if split_authors(authors) in ([authors], []) else f"{authors};",
        _listed(citation.tags),
        _CODES.get(citation.decision, _NONE) if layout.with_status else _NONE,
        *(_CODES.get(citation.vote_of(name).label, _NONE) for name in layout.reviewers),
        *(note for name in layout.reviewers for note in (citation.notes.get(name, ""), "", "", "")),
        *layout.warning(citation).values(),
    ]


def _listed(items: Sequence[str]) -> str:
    """By commas, as abstrackr has it, unless an item holds one."""
    if any("," in item for item in items):
        return "".join(f"{item};" for item in items)
    return ",".join(items)
