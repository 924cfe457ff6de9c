"""Embase's CSV with "fields by row": each row is a label and its values."""

import re
from collections.abc import Iterator

from ..record import Problem, Record
from ..source import Source
from ..syntax.ovid import ovid_record, with_tags
from ..syntax.tagged import Entry
from ..tables.separated import separated_rows
from . import Evidence, Signature

NAME = "Embase CSV (fields by row)"
SIGNATURE = Signature(r'"AUTHOR NAMES"[,;\t]"(?![A-Z ]+")')

_TITLE_ROW = re.compile(r'^"?TITLE"?([,;\t])', re.MULTILINE)
_JOINT = re.compile(r'"TITLE"(?<=""TITLE")[,;\t]"')
_OTHER_ROW = re.compile(r'^"?(?:AUTHOR NAMES|SOURCE|SOURCE TITLE|ABSTRACT)"?[,;\t]', re.MULTILINE)


def recognise(source: Source) -> Evidence:
    return (
        Evidence.SIGNATURE
        if _TITLE_ROW.search(source.head) and _OTHER_ROW.search(source.head)
        else Evidence.NONE
    )


def records(source: Source) -> Iterator[Record | Problem]:
    entry = None
    for row in separated_rows(source.parted_lines(_JOINT), _TITLE_ROW.findall(source.head)[0]):
        if isinstance(row, Problem):
            yield row
            continue
        line, (label, *values) = row[0], row[1] or [""]
        if label == "TITLE":
            if entry:
                yield ovid_record(with_tags(entry))
            entry = Entry(line)
        if entry and label:
            entry.tags.setdefault(label, []).extend(filter(None, values))
    if entry:
        yield ovid_record(with_tags(entry))
