"""Ovid's and Embase's plain text: a label on one line, and its value indented below."""

import re
from collections.abc import Iterator

from ..record import Record
from ..source import Source
from ..syntax.ovid import ovid_record, with_tags
from ..syntax.tagged import Syntax, entries
from . import Evidence, Signature

NAME = "Ovid or Embase text"
SIGNATURE = Signature(r"(?:Title|TITLE) *\n[ \t]+\S")

_DIVIDER = r"(?:<[0-9]+\.? ?>|Database: .*|RECORD [0-9]+|Result <?[0-9]+\.? ?>?)[ \t]*$"
_SYNTAX = Syntax(
    re.compile(r"([A-Z][A-Za-z &/(),'-]{1,58})()$"),
    once={"Title", "TITLE"},
    joint=re.compile(r"(?<=\S)(?:<[0-9]+\.? ?> *$|Database: (?:Ovid|Embase|APA)|RECORD [0-9]+ *$)"),
    divider=re.compile(_DIVIDER),
)
_TITLE = re.compile(f"^{SIGNATURE.pattern}", re.MULTILINE)
_OTHER_LABEL = re.compile(
    r"^(?:Source|Authors?|Abstract|Author Names) *\n[ \t]+\S", re.MULTILINE | re.IGNORECASE
)


def recognise(source: Source) -> Evidence:
    return Evidence.TAGS if _TITLE.search(source.head) and _OTHER_LABEL.search(source.head) else Evidence.NONE


def records(source: Source) -> Iterator[Record]:
    # A heading above the first record is a label with no value.
    return (ovid_record(with_tags(entry)) for entry in entries(source, _SYNTAX) if entry.tags)
