"""Which of a file's columns to offer as earlier work."""

from collections.abc import Iterable
from dataclasses import replace

from screening.formats import Proposal, Record, propose_work


def proposals(records: Iterable[Record]) -> list[Proposal]:
    """A summary of people's decisions, or a second unsigned column of them, would count one opinion twice."""
    found = [proposal for proposal in propose_work(records) if proposal.seen]
    deciding = [p for p in found if p.column.kind == "decision" and is_evident(p)]
    taken = [p for p in deciding if p.column.person] or deciding[:1]
    return [
        replace(p, column=replace(p.column, kind="")) if p.column.kind == "decision" and p not in taken else p
        for p in found
    ]


def is_evident(proposal: Proposal) -> bool:
    """Databases fill notes of their own, so only notes with an author count."""
    column = proposal.column
    if column.kind == "decision":
        return any(column.values.get(value) for value in proposal.seen)
    return column.kind == "tags" or bool(column.kind and column.person)
