"""What a file's records say of the source that was searched. A lead can correct every proposal."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from screening.formats import Record
from screening.formats.readers import cochrane_text, embase_rows, medline, pmid_list, pubmed_text, pubmed_xml

PUBMED = "PubMed"
AGREEMENT = 0.9  # A reference manager's library mixes sources, and gets no proposal.

_REGISTERS = re.compile(r"clinicaltrials|ictrp|isrctn|anzctr|eudract|\bctis\b|prospero|trials? regist", re.I)
_CITATION_SEARCHING = re.compile(r"citation (search|chas|track)|snowball|reference lists?", re.I)
_DATABASE_TAGS = ("db", "remote-database-name", "longdbname", "database")
_LINK_TAGS = (
    "ur",
    "url",
    "l2",
    "link",
    "plink",
    "study url",
    "embase link",
    "dp",
    "remote-database-provider",
)


class Proposal(NamedTuple):
    source: str = ""
    platform: str = ""


_OF_PUBMED = Proposal(PUBMED, PUBMED)
_EMBASE = Proposal("Embase", "Embase.com")
_CENTRAL = Proposal("CENTRAL", "Cochrane Library")
_BY_FORMAT = {
    **{reader.NAME: _OF_PUBMED for reader in (medline, pmid_list, pubmed_text, pubmed_xml)},
    embase_rows.NAME: _EMBASE,
    cochrane_text.NAME: _CENTRAL,
}
# The start of a record's id, a column that only one export has, or a part of its link or its provider's name.
_BY_ID = {"WOS:": Proposal("Web of Science", "Web of Science"), "CN-": _CENTRAL}
_BY_COLUMN = {
    "nct number": Proposal("ClinicalTrials.gov"),
    "trialid": Proposal("WHO ICTRP"),
    "nihms id": _OF_PUBMED,
    "date added to xplore": Proposal("IEEE Xplore"),
    "embase accession id": _EMBASE,
}
_BY_LINK = {
    "ovid": Proposal("", "Ovid"),
    "ebscohost": Proposal("", "EBSCOhost"),
    "proquest": Proposal("", "ProQuest"),
    "embase.com": _EMBASE,
    "scopus.com": Proposal("Scopus", "Scopus"),
    "cochranelibrary.com/central": _CENTRAL,
    "clinicaltrials.gov": Proposal("ClinicalTrials.gov"),
}
# EBSCOhost names its databases by code.
_CODES = {"rzh": "CINAHL", "ccm": "CINAHL", "cin20": "CINAHL", "jlh": "CINAHL", "psyh": "PsycInfo"}


def kind_of(source: str) -> str:
    """A value of `SearchKind`."""
    if _CITATION_SEARCHING.search(source):
        return "citation_searching"
    return "register" if _REGISTERS.search(source) and "cochrane" not in source.casefold() else "database"


def propose(format_: str, records: Sequence[Record]) -> Proposal:
    if format_ in _BY_FORMAT:
        return _BY_FORMAT[format_]
    said = [_of_record(record, Proposal("", "Ovid" * format_.startswith("Ovid ("))) for record in records]
    return Proposal(_agreed([each.source for each in said]), _agreed([each.platform for each in said]))


def _of_record(record: Record, otherwise: Proposal) -> Proposal:
    tags = {name.casefold(): value for name, value in record.original.items()}
    links = " ".join(tags.get(name, "") for name in _LINK_TAGS).casefold()
    signs = [
        *(found for start, found in _BY_ID.items() if record.source_id.startswith(start)),
        *(found for column, found in _BY_COLUMN.items() if column in tags),
        *(found for part, found in _BY_LINK.items() if part in links),
        otherwise,
    ]
    return Proposal(signs[0].source or _database(tags), signs[0].platform)


def _database(tags: dict[str, str]) -> str:
    """Without the years that Ovid adds, as in "Embase <1974 to 2024>"."""
    stated = next(filter(None, map(tags.get, _DATABASE_TAGS)), "")
    name = re.split(r"[<\n]", stated)[0].strip()
    is_library = name.casefold().endswith((".enl", ".enlp"))  # EndNote names its own file here
    return _CODES.get(name, "" if name.islower() or is_library else name)


def _agreed(values: list[str]) -> str:
    value, count = next(iter(Counter(values).most_common(1)), ("", 0))
    return value if count >= AGREEMENT * len(values) else ""
