"""Records in Ovid's fields. Its labelled exports, and Embase's, spell the same fields out."""

import re

from ..fields import accession_pmid, make_record, one_line
from ..record import Record
from .names import split_authors
from .tagged import Entry

_DOCUMENT_TYPE = re.compile(
    r"(?<=[.?!]) ?\[(?:Article|Report|Review|Miscellaneous|Editorial|Letter|References)\]\.?$"
)
_AUTHOR_MARKS = re.compile(r"\[[^\[\]]*\]|(?<=[A-Za-z.]) [0-9][0-9,*+]*(?=;|$)")
_JOURNAL_END = re.compile(r"\.? ?\(?(?:Vol\.|Conference:|no pagination)|[.,]? +\(?[0-9]|\.:")
_PLACE = re.compile(r"\b([0-9]{1,4}) ?(?:\(([^()]{1,30})\))?(?=:| \(pp| \(no pag|,)")
_PAGES = re.compile(r"(?:[0-9)]: ?|\bpp\.? ?)([A-Za-z]{0,2}[0-9]+(?:-[A-Za-z]{0,2}[0-9]+)?)")
_YEAR = re.compile(r"(?<![0-9(:-])(?:19|20)[0-9]{2}(?![0-9(:-])|(?<=\()(?:19|20)[0-9]{2}(?=\))")
_LABELS = {
    "TI": "title",
    "OT": "original title",
    "AB": "abstract",
    "AU": "author|authors|author names",
    "FA": "authors full name",
    "SO": "source",
    "JN": "journal name|source title",
    "VO": "volume",
    "IP": "issue|issue/part",
    "PG": "pages|pagination",
    "YR": "year of publication|publication year",
    "DP": "date of publication|publication date",
    "DO": "doi|doi number|digital object identifier",
    "PM": "pmid|medline pmid|pubmed id",
    "UI": "unique identifier",
    "AN": "accession number|embase accession id|pui",
    "DB": "database",
    "MH": "mesh subject headings|subject headings|emtree heading|emtree medical index terms"
    "|emtree drug index terms|emtree medical index terms (major focus)|emtree drug index terms (major focus)",
    "KW": "keyword|keywords|author keywords|keyword heading|key concepts",
}
_TAGS = {label: tag for tag, labels in _LABELS.items() for label in labels.split("|")}


def with_tags(entry: Entry) -> Entry:
    """The same entry, with each known label replaced by its tag."""
    tagged = Entry(entry.line)
    for label, values in entry.tags.items():
        tagged.tags.setdefault(_TAGS.get(label.lower(), label), []).extend(values)
    if "UI" in tagged.tags:
        # Only MEDLINE has that label.
        tagged.tags.setdefault("DB", ["MEDLINE"])
    return tagged


def ovid_record(entry: Entry) -> Record:
    # Most databases give journal, volume, pages and year only as one sentence.
    cited = one_line(entry.first("SO"))[:1000]
    place, pages = _PLACE.search(cited), _PAGES.search(cited)
    fields = {
        "pmid": entry.first("PM") or accession_pmid(entry.first("UI"), entry.all("DB") or entry.all("ST")),
        "source_id": entry.take("UI", "AN").rstrip("."),
        "title": _DOCUMENT_TYPE.sub("", one_line(entry.take("TI", "OT", "BT"))),
        "abstract": "\n".join(entry.take_all("AB")),
        "journal": entry.take("JN", "JT") or _JOURNAL_END.split(cited)[0],
        "doi": " ".join(entry.all("DO", "DI")),
        "volume": entry.take("VO", "VI") or (place[1] if place else ""),
        "issue": entry.take("IP") or (place[2] or "" if place else ""),
        "pages": entry.take("PG") or (pages[1] if pages else ""),
        "year": " ".join([*entry.all("YR", "DP"), *_YEAR.findall(cited)[-1:]]),
    }
    lines = (_AUTHOR_MARKS.sub("", line) for line in entry.take_lines("FA", "AU"))
    authors = [name for line in lines for name in split_authors(line)]
    keywords = [word.rstrip(".") for tag in ("MH", "SH", "KW") for word in entry.take_lines(tag)]
    return make_record(entry.line, entry.rest(), authors=authors, keywords=keywords, **fields)
