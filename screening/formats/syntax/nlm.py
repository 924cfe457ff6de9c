"""A reference as PubMed prints it: "Bog Med. 2019 Mar;7(2):11-19. doi: 10.5555/moss.1"."""

import re

REFERENCE = re.compile(
    r"(?P<journal>[^;]{1,300}?)\. +(?P<year>(?:1[89]|20)[0-9]{2})(?=[ ;.:-]|$)[^;.:]{0,30}"
    r"(?:;(?P<volume>[^(:.]{0,30})(?:\((?P<issue>[^)]{1,30})\))?)?(?::(?P<pages>[^. ]{1,30}))?"
)
_DOI = re.compile(r"\bdoi: (\S+)", re.IGNORECASE)


def labelled_doi(text: str) -> str:
    found = _DOI.search(text)
    return found[1] if found else ""


def reference_fields(reference: str) -> dict[str, str]:
    """Journal, year, volume, issue and pages. A book gives only a year, after its publisher."""
    found = REFERENCE.match(reference)
    return found.groupdict("") if found else {"year": reference.partition("; ")[2]}
