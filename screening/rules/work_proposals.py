"""Which of a file's columns to offer as earlier work."""

import re
from collections.abc import Sequence
from dataclasses import replace

from screening.formats import Proposal, Survey, WorkColumn
from screening.formats.work.earlier_work import DECIDING, WITH_LABELS, plain_value
from screening.formats.work.own_columns import FOUND_IN

_FINAL = re.compile(r"final|resol|adjudicat|arbitrat", re.IGNORECASE)
_SUMMARY = re.compile(r"consensus|agreed|overall|status", re.IGNORECASE)
# Another stage's decisions, and those that a later tool has overtaken.
_NOT_THESE = re.compile(
    r"full.?text|(?<![a-z])ft(?![a-z])|(?:stage|level).?2|second.stage|^earlier rayyan", re.IGNORECASE
)
# Covidence signs a note with its time and stage, and puts the reason among the notes.
_SCREENERS_NOTE = re.compile(r"exclusion reason:|[0-9]\)\([a-z]+\):")


def proposals(survey: Survey) -> list[Proposal]:
    found = [proposal for proposal in survey.proposals() if proposal.seen]
    uses = _uses([p for p in found if p.column.kind in DECIDING and is_evident(p)])
    if any(proposal.column.name == FOUND_IN for proposal in found):
        uses["N1"] = "", ""  # in Winnow's own RIS, only the databases' notes are left there

    def settled(proposal: Proposal) -> Proposal:
        column = proposal.column
        # Other tools' columns on full texts are for a person to map: "Full text?" may only mean found.
        is_open = column.kind in (*DECIDING, "full_text_reasons") or (
            column.kind in WITH_LABELS and not is_evident(proposal)
        )
        kind, person = uses.get(column.name, ("" if is_open else column.kind, column.person))
        return replace(proposal, column=replace(column, kind=kind, person=person))

    return list(map(settled, found))


def columns_with_work(survey: Survey, but: Sequence[WorkColumn] = ()) -> list[str]:
    """A column of decisions is not taken care of while none of its values has a meaning."""
    left = {proposal.column.name: proposal.seen for proposal in survey.proposals() if is_evident(proposal)}
    for column in but:
        meant = {plain_value(value) for value, label in column.values.items() if label}
        if column.kind not in WITH_LABELS or meant & left.get(column.name, {}).keys():
            left.pop(column.name, None)
    return list(left)


def may_hold_decisions(survey: Survey) -> bool:
    """Whether any column has only a few short values, as decisions have in any language."""
    return any(
        0 < len(p.seen) <= 6 and all(re.fullmatch(r"\D{1,20}|-?[0-9]", value) for value in p.seen)
        for p in survey.proposals()
    )


def is_evident(proposal: Proposal) -> bool:
    """Databases fill notes of their own, so only notes with an author count."""
    column, seen = proposal.column, proposal.seen
    if column.kind in WITH_LABELS:
        is_unread = column.name.lower() != "label" and seen.keys() - column.values.keys()
        return any(map(column.values.get, seen)) or bool(is_unread)
    if column.kind == "notes" and not column.person:
        return any(map(_SCREENERS_NOTE.search, seen))
    return bool(column.kind and seen)


def _uses(deciding: list[Proposal]) -> dict[str, tuple[str, str]]:
    """The kind and person of each column to take, so that no opinion counts twice."""
    deciding = [p for p in deciding if not _NOT_THESE.search(p.column.name)]
    uses = {c.name: (c.kind, c.person) for p in deciding if (c := p.column).person or c.kind == "ruling"}
    unsigned = sorted((p for p in deciding if p.column.name not in uses), key=lambda p: p.is_guess)
    guesses = [p.column.name for p in unsigned if p.is_guess]
    people = [name for name in guesses if not _FINAL.search(name) and not _SUMMARY.search(name)]
    summaries = [p.column.name for p in unsigned if p.column.name not in people]
    if not uses and (len(people) > 1 or any(map(_FINAL.search, summaries))):
        uses = {name: ("decision", name) for name in people}
    if not uses:
        return {proposal.column.name: ("decision", "") for proposal in unsigned[:1]}
    return uses | {name: ("ruling" if _FINAL.search(name) else "consensus", "") for name in summaries[:1]}
