"""A list of PMIDs, one on each line or all on one. PubMed can supply the rest."""

import re
from collections.abc import Iterator

from ..fields import bare_pmid, make_record
from ..record import Problem, Record
from ..source import Source
from . import Evidence, Signature

NAME = "PMID list"
SIGNATURE = Signature(r"(?:[0-9]{7,8}\n){3}")

_PMID = re.compile(r'"?(?:PMID:? ?)?([0-9]{1,9})(?:\.0)?"?[,;]?', re.IGNORECASE)
_HEADER = re.compile(r'"?(?:pmids?|pubmed ?ids?)"?', re.IGNORECASE)
_ON_ONE_LINE = re.compile(r"[0-9]{1,9}(?:[,; \t]+[0-9]{1,9})+[,;]?")


def recognise(source: Source) -> Evidence:
    lines = [line for line in map(str.strip, source.head.split("\n")) if line and not _HEADER.fullmatch(line)]
    listed = sum(bool(_PMID.fullmatch(line)) for line in lines)
    found = listed > len(lines) / 2 or (len(lines) == 1 and _ON_ONE_LINE.fullmatch(lines[0]))
    return Evidence.SHAPE if found else Evidence.NONE


def records(source: Source) -> Iterator[Record | Problem]:
    for number, line in source.lines():
        line = line.strip()
        if not line or _HEADER.fullmatch(line):
            continue
        for word in re.findall(r"[0-9]+", line) if _ON_ONE_LINE.fullmatch(line) else [line]:
            if (found := _PMID.fullmatch(word)) and (pmid := bare_pmid(found[1])):
                yield make_record(number, {}, source_id=pmid, pmid=pmid)
            else:
                yield Problem(number, f"“{word[:40]}” is not a PMID.")
