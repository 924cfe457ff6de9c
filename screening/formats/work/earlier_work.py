"""Decisions, notes, tags and reasons that came in a file. Nothing counts until a user has mapped it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..errors import FormatError
from ..fields import items, one_line
from ..record import Record
from . import own_columns as own
from .ris_notes import column_name
from .work_columns import work_columns

# A "decision" is a vote. A "consensus" is a status: it becomes a ruling only where the votes do not give it.
DECIDING = ("decision", "ruling", "consensus")
WITH_LABELS = (*DECIDING, *(own.FULL_TEXT + kind for kind in DECIDING))
OF_FULL_TEXTS = tuple(own.FULL_TEXT + kind for kind in (*DECIDING, "reasons", own.STATE, own.STUDY))
KINDS = (*DECIDING, "notes", "tags", "reasons", *OF_FULL_TEXTS)
STATES = ("not_retrieved", "awaiting_classification", "ongoing")
BY_MACHINE = "machine_excluded"
LABELS = ("relevant", "maybe", "irrelevant", BY_MACHINE)


@dataclass(frozen=True)
class WorkColumn:
    """How to read one column. `asdict` gives plain JSON, and `WorkColumn(**stored)` restores it."""

    name: str
    # One of KINDS. In a proposal, empty when nothing suggests one.
    kind: str
    # Whose work it is. Empty when the file names nobody.
    person: str = ""
    # For decisions: from a value to one of LABELS, or to "" for no decision. Case does not matter.
    values: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.kind not in ("", *KINDS):
            raise FormatError(f"“{self.name}” can hold one of: {', '.join(KINDS)}; not “{self.kind}”.")
        for label in self.values.values():
            if label not in ("", *LABELS):
                raise FormatError(f"A decision is one of: {', '.join(LABELS)}; not “{label}”.")


@dataclass(frozen=True)
class FiledDecision:
    """A vote or a ruling as a file holds it, with people and the reason by name."""

    person: str
    label: str
    reason: str = ""
    note: str = ""
    stands_in_for: str | None = None
    # Of a full text.
    passage: str = ""
    page: int | None = None


@dataclass
class EarlierWork:
    votes: list[FiledDecision] = field(default_factory=list)
    # By person.
    notes: dict[str, str] = field(default_factory=dict)
    tags: list[str] = field(default_factory=list)
    # Those that belong to no one vote, each with its column's person.
    reasons: list[tuple[str, str]] = field(default_factory=list)
    ruling: FiledDecision | None = None
    consensus: FiledDecision | None = None
    by_machine: bool = False
    # A sentence for each value that was not taken.
    problems: list[str] = field(default_factory=list)
    # The same again for the second stage, which alone has a state, one of STATES, and a study's name.
    full_text: "EarlierWork | None" = None
    state: str = ""
    study: str = ""


def extract_work(record: Record, mapping: Sequence[WorkColumn]) -> EarlierWork:
    columns = work_columns(record)
    work, later = (_of_stage(stage, columns, mapping) for stage in ("", own.FULL_TEXT))
    work.problems, later.problems = work.problems + later.problems, []
    work.full_text = None if later == EarlierWork() else later
    return work


def _of_stage(stage: str, columns: Mapping[str, str], mapping: Sequence[WorkColumn]) -> EarlierWork:
    work = EarlierWork()
    decided: dict[tuple[str, str], list[FiledDecision]] = defaultdict(list)
    for column in mapping:
        its_stage, kind = own.split_stage(column.kind)
        if its_stage != stage or not (text := columns.get(column.name, "").strip()):
            continue
        if stage and kind in (own.STATE, "consensus") and (state := _state(text)):
            work.state = state
        elif kind == own.STATE:
            work.problems.append(
                f"“{one_line(text)[:60]}” under “{column.name}” is none of: {', '.join(STATES)}."
            )
        elif kind == own.STUDY:
            work.study = one_line(text)
        elif kind in DECIDING:
            meanings = {plain_value(value): label for value, label in column.values.items()}
            label = meanings.get(plain_value(text))
            if label is None:
                value = one_line(text)[:60]
                work.problems.append(f"“{value}” under “{column.name}” is not mapped to a decision.")
            elif stage and label in ("maybe", BY_MACHINE):
                work.problems.append(
                    f"“{one_line(text)[:60]}” under “{column.name}” is neither include nor exclude."
                )
            elif label == BY_MACHINE:
                work.by_machine = True
            elif label:
                whose = column.person if kind == "decision" else ""
                decided[kind, whose].append(_decision(column, label, columns, mapping))
        elif kind == "notes":
            work.notes[column.person] = "\n".join(filter(None, [work.notes.get(column.person), text]))
        elif kind == "tags":
            work.tags = list(dict.fromkeys([*work.tags, *_tags(column.name, text, columns)]))
        elif kind == "reasons":
            work.reasons += [(column.person, reason) for reason in _reasons(column.name, text)]
    for (kind, _), (first, *others) in decided.items():
        if len(labels := {decision.label for decision in (first, *others)}) > 1:
            whose = "One person's columns" if kind == "decision" else "The final decisions"
            work.problems.append(f"{whose} disagree: {' and '.join(sorted(labels))}.")
        elif kind == "decision":
            work.votes.append(first)
        else:
            setattr(work, kind, first)
    return work


def plain_value(value: str) -> str:
    """The form that a value's spellings share. Spreadsheets turn 1 into 1.0 or 1E+00."""
    plain = one_line(unicodedata.normalize("NFKC", value)).casefold().replace("−", "-")
    return re.sub(r"^(-?[0-9]+)(?:[.,]0+)?(?:e\+?0+)?$", r"\1", plain)


def _state(text: str) -> str:
    return state if (state := plain_value(text).replace(" ", "_")) in STATES else ""


def _decision(
    column: WorkColumn, label: str, columns: Mapping[str, str], mapping: Sequence[WorkColumn]
) -> FiledDecision:
    stage, heading = own.split_stage(column.name)

    def cell(name: str) -> str:
        return columns.get(stage + name, "").strip()

    def page_in(name: str) -> int | None:
        return int(page) if re.fullmatch("[1-9][0-9]{0,5}", page := plain_value(cell(name))) else None

    def person_in(name: str) -> str | None:
        """Someone who is named in a cell is whoever their own column was given to."""
        if not cell(name):
            return None
        theirs = [column_name(prefix + cell(name)) for prefix in (own.VOTE, own.NOTES, stage + own.VOTE)]
        return next((c.person for c in mapping if column_name(c.name) in theirs), cell(name))

    if heading == own.RULING:
        ruler = person_in(own.RULED_BY)
        person = column.person if ruler is None else ruler
        return FiledDecision(
            person,
            label,
            cell(own.RULING_REASON),
            cell(own.RULING_NOTE),
            None,
            cell(own.RULING_PASSAGE),
            page_in(own.RULING_PAGE),
        )
    if heading.startswith(own.VOTE):
        name = heading.removeprefix(own.VOTE)
        details = cell(own.REASON + name), cell(own.VOTE_NOTE + name), person_in(own.STANDS_IN_FOR + name)
        return FiledDecision(
            column.person, label, *details, cell(own.PASSAGE + name), page_in(own.PAGE + name)
        )
    if stage and heading == own.STATUS:
        return FiledDecision(column.person, label, cell(own.STATUS_REASON))
    return FiledDecision(column.person, label)


def _tags(name: str, text: str, columns: Mapping[str, str]) -> list[str]:
    if name.startswith("asreview_tag_"):
        # ASReview has a column for each tag, which says yes or no.
        is_set = plain_value(text) in ("1", "true", "yes", "y")
        return [name.removeprefix("asreview_tag_").replace("_", " ").strip()] if is_set else []
    if "; ".join(exact := columns.get(own.TAGS_BY_LINE, "").splitlines()) == text:
        return exact
    by_commas = name.startswith("Rayyan ") or ("(internal) id" in columns and ";" not in text)
    return items(text.split("," if by_commas else "\n"))


def _reasons(name: str, text: str) -> list[str]:
    """Only a column that is named for several holds a list: one reason may have a semicolon in it."""
    parted_by = "," if name.startswith("Rayyan ") else "[;\n]" if "reasons" in name.lower() else "\n"
    return [reason for reason in map(one_line, re.split(parted_by, text)) if items([reason])]
