"""A review's decisions, read from a file."""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
from django.core.management import CommandError

from learning.text.documents import Document
from learning.text.terms import Term, term_key
from screening import formats
from screening.formats.work.earlier_work import plain_value
from screening.management.files import opened
from screening.rules.documents import document_of

_RELEVANT = ("1", "relevant", "yes", "y", "true", "include", "included")
_IRRELEVANT = ("0", "-1", "irrelevant", "no", "n", "false", "exclude", "excluded")


@dataclass(frozen=True)
class Review:
    ids: list[str]
    documents: list[Document]
    relevant: np.ndarray
    warnings: list[str]

    def rows_of(self, ids: Sequence[str]) -> list[int]:
        rows = {source_id: row for row, source_id in enumerate(self.ids)}
        counts = Counter(self.ids)
        for source_id in ids:
            if counts[source_id] != 1:
                holders = "Several citations have" if counts[source_id] else "No citation has"
                raise CommandError(f"{holders} the id “{source_id}”, which --start names.")
        return [rows[source_id] for source_id in ids]


def read_review(path: Path, label_column: str) -> Review:
    """Every row, duplicates and empty ones too. A row without an id is known by its number, from 1."""
    with opened(path) as stream:
        records, column, warnings = _read_rows(stream, path, label_column)
        relevant = np.array([_is_relevant(record, column, "Every citation needs {}.") for record in records])
        if relevant.all() or not relevant.any():
            raise formats.FormatError(f"“{column}” must mark some citations relevant and some irrelevant.")
    return Review(
        [record.source_id or str(number) for number, record in enumerate(records, 1)],
        [document_of(record) for record in records],
        relevant,
        warnings,
    )


class Screening(NamedTuple):
    relevant: np.ndarray  # the decisions, in the file's order
    unscreened: int
    warnings: list[str]


def read_screening(path: Path, label_column: str) -> Screening:
    """A review that may be unfinished: a row with an empty label is unscreened."""
    advice = "A decision is {}. Leave it empty for a citation that is not screened."
    with opened(path) as stream:
        records, column, warnings = _read_rows(stream, path, label_column)
        decided = [record for record in records if record.original.get(column, "").strip()]
        relevant = np.array([_is_relevant(record, column, advice) for record in decided], bool)
    return Screening(relevant, len(records) - len(decided), warnings)


def _read_rows(
    stream: BinaryIO, path: Path, label_column: str
) -> tuple[list[formats.Record], str, list[str]]:
    """With the name of their column of decisions, and any warnings."""
    try:
        reading = formats.read(stream, path.name, keep_empty=True)
    except formats.UnclearTableError as unclear:
        raise formats.FormatError(unclear.without_choice()) from unclear
    records = list(reading)
    if reading.problems:
        raise formats.FormatError(f"{reading.problems[0]} Every row is needed.")
    column = _find_column(records, label_column)
    if {"0", "-1"} <= {plain_value(record.original.get(column, "")) for record in records}:
        raise formats.FormatError(
            f"“{column}” holds both 0 and -1, so 0 may mean maybe. Make each decision 1 or 0."
        )
    return records, column, reading.warnings


def _find_column(records: list[formats.Record], wanted: str) -> str:
    names = list(dict.fromkeys(name for record in records for name in record.original))
    for name in sorted(names, key=lambda name: name != wanted):
        if name.casefold() == wanted.strip().casefold():
            return name
    others = f"The file has: {', '.join(names[:40])}." if names else "The file has only citations' fields."
    raise formats.FormatError(f"There is no column “{wanted}” of decisions. {others}")


def _is_relevant(record: formats.Record, column: str, advice: str) -> bool:
    cell = record.original.get(column, "").strip()
    word = plain_value(cell)
    if word not in _RELEVANT + _IRRELEVANT:
        found = f"holds “{cell[:40]}”" if cell else "is empty"
        advice = advice.format("1 (relevant) or 0 (irrelevant)")
        raise formats.FormatError(f"Line {record.line}: “{column}” {found}. {advice}")
    return word in _RELEVANT


def read_term_list(path: Path) -> list[Term]:
    terms: dict[str, Term] = {}
    with opened(path) as stream:
        for text, level in formats.read_terms(stream, partial(print, file=sys.stderr)):
            if not (key := term_key(text)):
                raise formats.FormatError(f"The term “{text}” holds no word.")
            if terms.setdefault(key, Term(text, level)).level != level:
                raise formats.FormatError(f"“{terms[key].text}” and “{text}” are one term, with two levels.")
    return list(terms.values())
