"""Keeps each citation's stored status equal to what its current decisions say."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import QuerySet

from screening import prepared
from screening.models.assistant import Confirmation
from screening.models.decisions import BaseDecision, DecisionKind, Origin
from screening.rules.consensus import (
    NEEDING_A_VOTE,
    WITH_OPEN_MAYBES,
    Label,
    Status,
    Verdict,
    Vote,
    counted_votes,
    settle,
)
from screening.stages import Stage


class State(NamedTuple):
    """Where one citation stands."""

    votes: list[Vote]
    verdict: Verdict
    ruled: bool
    votes_needed: int

    @property
    def open_maybes(self) -> list[Vote]:
        if self.verdict.status not in WITH_OPEN_MAYBES:
            return []
        return [vote for vote in counted_votes(self.votes) if vote.label == Label.MAYBE]

    @property
    def votes_missing(self) -> int:
        return self.votes_needed - self.verdict.votes if self.verdict.status in NEEDING_A_VOTE else 0


def refresh(stage: Stage, citation_ids: list[int], votes_needed: int) -> dict[int, State]:
    """Derive and store the statuses of a few hundred citations at most. Needs the project's lock."""
    states = states_of(stage, citation_ids, votes_needed)
    groups = defaultdict(list)
    for pk, state in states.items():
        groups[state.verdict].append(pk)
    for verdict, ids in groups.items():
        _store(stage, ids, verdict.status, verdict.votes, verdict.training_label)
    return states


def states_of(stage: Stage, citation_ids: list[int], needed: int) -> dict[int, State]:
    """Derived afresh, and not stored."""
    votes, reasons = defaultdict(list), defaultdict(set)
    rulings = {}
    by_machine, read_again = set(), set()
    for row in sorted(_standing(stage, citation_ids)):
        _, citation, kind, member, label, stands_in_for, reason, origin, second_look = row
        if second_look and origin != Origin.RECHECK:
            read_again.add(citation)
        if kind == DecisionKind.VOTE:
            votes[citation].append(Vote(member, label, stands_in_for))
            reasons[citation].add(reason)
        elif kind == DecisionKind.RULING:
            rulings[citation] = label
        else:
            by_machine.add(citation)
    lone = [pk for pk in citation_ids if len(votes[pk]) == 1] if needed == 2 and stage.confirmations else []
    confirmed = set(_confirmations(stage, lone)) if lone else set()
    states = {}
    for pk in citation_ids:
        is_confirmed = any((pk, vote.member, vote.label) in confirmed for vote in votes[pk])
        verdict = settle(votes[pk], needed - is_confirmed, rulings.get(pk, ""), pk in by_machine)
        by_votes = verdict.status == Status.IRRELEVANT and pk not in rulings
        if by_votes and stage.exclusion_needs_reason and len(reasons[pk]) > 1:
            verdict = verdict._replace(status=Status.CONFLICT)
        is_lone_inclusion = verdict.status == Status.RELEVANT and len(votes[pk]) == 1 and pk not in rulings
        if is_lone_inclusion and pk in read_again:  # the reviewer's two readings disagree
            verdict = verdict._replace(status=Status.CONFLICT, training_label=0)
        states[pk] = State(votes[pk], verdict, pk in rulings, needed)
    return states


@prepared.select
def _standing(stage: Stage, citation_ids: list[int]) -> QuerySet[BaseDecision, tuple]:
    standing = stage.decisions.objects.standing().filter(citation__in=citation_ids)
    return standing.values_list(
        "pk", "citation", "kind", "member", "label", "stands_in_for", "reason", "origin", "second_look"
    )


@prepared.select
def _confirmations(stage: Stage, citation_ids: list[int]) -> QuerySet[Confirmation, tuple]:
    assert stage.confirmations
    standing = stage.confirmations.objects.filter(citation__in=citation_ids, withdrawn_at=None)
    return standing.values_list("citation", "member", "label")


@prepared.update
def _store(stage: Stage, ids: list[int], status: str, votes: int, label: int) -> prepared.Change:
    rows = stage.statuses.objects.filter(pk__in=ids)
    return rows, {"status": status, "votes": votes, "training_label": label}
