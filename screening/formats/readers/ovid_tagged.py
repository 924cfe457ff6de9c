"""Ovid's exports for EndNote and Citavi, and its "Reprint/Medlars". They look like RIS, but tags differ."""

import re
from collections.abc import Iterator

from ..record import Record
from ..source import Source
from ..syntax.ovid import ovid_record
from ..syntax.tagged import Syntax, entries
from . import Evidence, Signature

NAME = "Ovid (tagged)"
SIGNATURE = Signature(r"<[0-9]+\.? ?> *\n{1,3}(?:UI  - |VN  - Ovid)|(?:ER  -\s{1,9})?VN  - Ovid")

_DIVIDER = r"<[0-9]+\.? ?>[ \t]*$"
_SYNTAX = Syntax(
    re.compile(r"([A-Z][A-Z0-9])  -(?: |$)(.*)"),
    once={"VN", "UI"},
    joint=re.compile(r"<[0-9]+\. ?> *$|<(?<=\S<)[0-9]+> *$|VN  - Ovid"),
    divider=re.compile(_DIVIDER),
)
_START = re.compile(rf"^(?:{_DIVIDER}\n{{1,3}}[A-Z]{{2}}  - |VN  - Ovid)", re.MULTILINE)
_RIS_START = re.compile(r"^TY  - +[A-Z]+ *$", re.MULTILINE)


def recognise(source: Source) -> Evidence:
    return (
        Evidence.HEADER
        if _START.search(source.head) and not _RIS_START.search(source.head)
        else Evidence.NONE
    )


def records(source: Source) -> Iterator[Record]:
    return map(ovid_record, entries(source, _SYNTAX))
