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
STATUS = "decision"
RULED_AS = "ruled_as"  # only where reviewers have resolved conflicts
MODEL_ANSWER, MODEL_GROUNDS = "language_model", "language_model_grounds"  # only where one has been used
WITHHELD = "withheld"  # only in a blind lead's export, while it lacks some work
# The second stage has the first's columns under this prefix, and those below it too.
FULL_TEXT = "full_text_"
STATUS_REASON, RULING_PASSAGE, RULING_PAGE = "reason", "ruling_passage", "ruling_page"
PASSAGE, PAGE = "passage: ", "page: "
STATE, STUDY = "state", "study"


def split_stage(name: str) -> tuple[str, str]:
    """A column's or a kind's prefix, which is empty for the first stage, and the rest."""
    return (FULL_TEXT, name.removeprefix(FULL_TEXT)) if name.startswith(FULL_TEXT) else ("", name)


def comes_along(name: str, columns: Mapping[str, object]) -> bool:
    stage, rest = split_stage(name)
    if rest in (RULED_BY, RULING_REASON, RULING_NOTE, *[RULING_PASSAGE, RULING_PAGE] * bool(stage)):
        return stage + RULING in columns
    if rest.startswith((REASON, VOTE_NOTE, STANDS_IN_FOR, *[PASSAGE, PAGE] * bool(stage))):
        return stage + VOTE + rest.partition(": ")[2] in columns
    if name == FULL_TEXT + STATUS_REASON:
        return FULL_TEXT + STATUS in columns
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
