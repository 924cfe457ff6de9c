"""RIS, in each database's and reference manager's dialect."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from ..fields import (
    accession_pmid,
    bare_doi,
    labelled_pmid,
    linked_doi,
    make_record,
    noted_pmid,
    ovid_link_pmid,
    page_range,
)
from ..record import Record
from ..source import Source
from ..syntax.tagged import Entry, Syntax, entries
from . import Evidence, Signature

NAME = "RIS"
SIGNATURE = Signature(r"TY(?:  | (?<=\nTY ))- +[A-Z]{3,7} *\n", starts_line=False)
# Inside a record, this is no sign of Ovid's tagged format.
SHARED_WITH_OVID = "\nVN  - "

_FIRST_TAG = re.compile(r"^([ \t]{0,16})TY([ \t]{1,4})- {0,3}[A-Za-z]*", re.MULTILINE)
_END_TAG = re.compile(r"^ER  -", re.MULTILINE)
_BARE_END_TAG = re.compile(r"\s*ER\s*(?:-\s*)?")
_AFTER_RECORD = re.compile(r"\s*(?:TY\s*-.*|[0-9]+\.\s*|EF)?")
_TAG = r"[A-Z][A-Z0-9]|DOI|PMID|PMCID|ISSN|ISBN"
_JOINT = re.compile(
    r"TY  - (?:E?JOUR|JFULL|E?BOOK|E?CHAP|CONF|CPAPER|THES|RPRT|GEN|ABST|INPR|UNPB|ELEC|SER) *$"
)
_TITLES = frozenset({"TI", "T1"})
_DETAILS = frozenset({"AU", "A1", "PY", "Y1", "AB", "N2"})
_COPYRIGHT = re.compile(r"Copyright of .{1,400} is the property of ", re.DOTALL)


def recognise(source: Source) -> Evidence:
    return Evidence.TAGS if _FIRST_TAG.search(source.head) or _END_TAG.search(source.head) else Evidence.NONE


def records(source: Source) -> Iterator[Record]:
    # A tag counts only when laid out as the standard, or this file's first tag, lays it out.
    first = _FIRST_TAG.search(source.head)
    indent, space = first.groups() if first else ("", "  ")
    tag_line = re.compile(rf"(?:{indent})?({_TAG})(?:  -|{space}-(?= |$))(.*)")
    syntax = Syntax(tag_line, once={"TY"}, joint=_JOINT, end="ER", titles=_TITLES, details=_DETAILS)
    return map(_record, entries(source, syntax, _with_full_end_tags(source.parted_lines(_JOINT))))


def _with_full_end_tags(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """A bare "ER" ends a record only if nothing more of the record follows. It is a keyword too."""
    for (number, line), (_, following) in pairwise(chain(lines, [(0, "")])):
        is_end = "ER" in line[:20] and _BARE_END_TAG.fullmatch(line) and _AFTER_RECORD.fullmatch(following)
        yield number, "ER  -" if is_end else line


def _record(entry: Entry) -> Record:
    pmid, accession = _pmid(entry), entry.first("AN")
    fields = {
        "pmid": pmid,
        "doi": _doi(entry),
        "source_id": entry.take("ID") or ("" if accession.removeprefix("PMID:") == pmid else accession),
        "title": entry.take("TI", "T1", "CT", "BT", "TT", "ST"),
        "abstract": _abstract(entry),
        "journal": entry.take("JF", "T2", "JO", "JA", "J2", "J1", "BT", "SO"),
        "volume": entry.take("VL"),
        "issue": entry.take("IS"),
        "pages": page_range(entry.take("SP"), entry.take("EP")),
        "year": " ".join(entry.all("PY", "Y1", "YR", "DA")),
    }
    authors = entry.take_lines("AU", "A1")
    keywords = entry.take_lines("KW")
    return make_record(entry.line, entry.rest(), authors=authors, keywords=keywords, **fields)


def _abstract(entry: Entry) -> str:
    parts = dict.fromkeys(entry.take_all("AB", "N2"))
    return "\n".join(part for part in parts if not _COPYRIGHT.match(part))


def _doi(entry: Entry) -> str:
    own = next(filter(None, map(bare_doi, entry.all("DO", "DOI", "DI"))), "")
    return own or linked_doi(entry.all("L3", "M3", "UR", "L2", "LK", "L1", "L4", "N1"))


def _pmid(entry: Entry) -> str:
    """Each exporter has its own place for it, and uses the others' places for other numbers."""
    databases = entry.all("DB", "DP")
    origin = " ".join(databases + entry.all("UR")).lower()
    places = [
        entry.first(tag) for exporter, tag in [("embase", "C5"), ("scopus", "C2")] if exporter in origin
    ]
    in_cinahl_note = re.search(r"\bPMID: NLM([0-9]+)", " ".join(entry.all("N1")))
    return (
        entry.first("PMID", "PM")
        or labelled_pmid(entry.all("C3", "AN", "C2", "U2"))
        or next(filter(str.isdigit, places), "")
        or accession_pmid(entry.first("AN"), databases)
        or (
            "ovid medline" in origin
            and not entry.first("AN")
            and accession_pmid(entry.first("ID"), databases)
        )
        or noted_pmid(entry.all("U1", "U2", "U3", "M1", "M2", "N1"))
        or ovid_link_pmid(entry.all("L2", "UR"))
        or next((link[3:] for link in entry.all("UR") if re.fullmatch("PM:[0-9]+", link)), "")
        or (in_cinahl_note[1] if in_cinahl_note else "")
    )
