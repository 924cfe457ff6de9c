"""The columns by which Winnow's own exports carry all of a decision.

Nobody maps these one by one: they come along with the column of votes or rulings that they belong to.
"""

import re
from collections.abc import Mapping
from itertools import permutations

from ..record import Record
from .ris_notes import column_name, work_in

FOUND_IN = "found_in"
RULING, RULED_BY, RULING_REASON, RULING_NOTE = "ruling", "ruled_by", "ruling_reason", "ruling_note"
TAGS_BY_LINE, KEPT_APART = "tags_by_line", "kept_apart"
# Each is followed by a person's name.
VOTE, NOTES = "decision: ", "notes: "
REASON, VOTE_NOTE, STANDS_IN_FOR = "reason: ", "vote_note: ", "answers_maybe_of: "


def comes_along(name: str, columns: Mapping[str, object]) -> bool:
    if name in (RULED_BY, RULING_REASON, RULING_NOTE):
        return RULING in columns
    if name.startswith((REASON, VOTE_NOTE, STANDS_IN_FOR)):
        return VOTE + name.partition(": ")[2] in columns
    return name in (TAGS_BY_LINE, KEPT_APART)


def without_repeats(columns: dict[str, str]) -> dict[str, str]:
    """`reasons` and each person's notes repeat what has a column of its own, which must come only once."""
    if reasons := columns.get("reasons"):
        own = [text for name, text in columns.items() if name == RULING_REASON or name.startswith(REASON)]
        for reason in sorted(filter(None, own), key=len, reverse=True):
            reasons = f"; {reasons}; ".replace(f"; {reason}; ", "; ", 1)[2:-2]
        columns["reasons"] = reasons
    ruler = column_name(columns.get(RULED_BY, ""))
    for name, text in columns.items():
        if text and name.startswith(NOTES):
            person = name.removeprefix(NOTES)
            ruled = columns.get(RULING_NOTE, "") if column_name(person) == ruler else ""
            columns[name] = _without_endings(text, [columns.get(VOTE_NOTE + person, ""), ruled])
    return columns


def pairs_kept_apart(record: Record) -> list[str] | None:
    """The numbers of a record's pairs, or None unless it is from one of Winnow's exports."""
    notes = record.original.get("N1", "")
    columns = work_in(notes) if FOUND_IN in notes else record.original
    return re.findall(r"[0-9]+", columns.get(KEPT_APART, "")) if columns.get(FOUND_IN) else None


def _without_endings(text: str, endings: list[str]) -> str:
    for order in permutations(filter(None, map(str.strip, endings))):
        rest = text.strip()
        for ending in order:
            if not rest.endswith(ending):
                break
            rest = rest.removesuffix(ending).rstrip()
        else:
            return rest
    return text
