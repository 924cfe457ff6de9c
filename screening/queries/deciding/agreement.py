"""How often reviewers' first votes agree. Later ones may follow a discussion, so are not independent."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import combinations
from typing import Any

import numpy as np
from django.db.models import Q

from screening import access
from screening.models.citations import Citation
from screening.models.decisions import DecisionKind, DecisionQuerySet, Origin
from screening.models.imports import ImportState
from screening.models.projects import Membership, Project
from screening.queries.columns import columns, place_among
from screening.rules.agreement import Agreement
from screening.rules.consensus import Label
from screening.stages import ABSTRACTS, Stage

# Routed maybes, conflicts and re-checks are chosen for being hard, and would understate agreement.
SELECTED = (Origin.ROUTED, Origin.RECHECK)
# A vote that is taken back this soon was a slip of the hand.
SLIP = timedelta(minutes=1)
_LABELS = [label.value for label in Label]
_READ = ["citation_id", "member_id", "label", "origin", "current", "created_at", "in_bulk"]


@dataclass(frozen=True)
class Pair:
    first: Membership
    second: Membership
    agreement: Agreement


@dataclass(frozen=True)
class TeamAgreement:
    pairs: list[Pair]  # those who have voted on the same citations, most shared first
    overall: Agreement
    changed: int  # how many of the votes compared have been changed since


def team_agreement(stage: Stage, lead: Membership, *only: Q) -> TeamAgreement:
    """With maybe as a third label. Former members count if their votes do. `only` narrows the votes."""
    access.require_lead(lead)
    votes = pooled_decisions(stage, lead.project).filter(*only, kind=DecisionKind.VOTE)
    votes = votes.filter(access.not_withheld(lead, stage))
    revised = stage.decisions.objects.filter(project=lead.project, current__in=[False]).values("citation")
    plain = votes.exclude(citation__in=revised).exclude(origin__in=SELECTED)
    first_votes = columns(plain, "citation", "member", place_among("label", _LABELS))
    rows = votes.filter(citation__in=revised)
    # A row that a merge added counts only while it stands.
    rows = rows.filter(Q(current=True) | Q(pk__in=rows.uncarried().filter(current=False)))
    history = rows.order_by("created_at", "pk").values_list(*_READ, named=True)
    return _agreement(lead.project, first_votes, history)


def pooled_decisions(stage: Stage, project: Project) -> DecisionQuerySet:
    eligible = (
        Q() if stage is ABSTRACTS else Q(citation__in=stage.pool().filter(project=project).values("pk"))
    )
    # Naming the few that are outside the pool spares a look at each decision's citation.
    copies = Citation.objects.filter(duplicate_of__isnull=False).values("pk")
    unfinished = project.imports.exclude(state=ImportState.DONE).values("pk")
    hidden = Citation.objects.filter(batch__in=unfinished).values("pk")
    decisions = stage.decisions.objects.filter(eligible, project=project)
    return decisions.exclude(citation__in=copies).exclude(citation__in=hidden)


def agreement_among(project: Project, rows: Iterable[Any]) -> TeamAgreement:
    """From every row of people's votes on some citations, oldest first. Does not check blinding."""
    rows = list(rows)
    revised = {row.citation_id for row in rows if not row.current}
    first_votes = [
        (row.citation_id, row.member_id, _LABELS.index(row.label))
        for row in rows
        if row.citation_id not in revised and row.origin not in SELECTED
    ]
    history = [row for row in rows if row.citation_id in revised]
    return _agreement(project, np.array(first_votes, np.int64).reshape(-1, 3).T, history)


def _tables(first_votes: np.ndarray) -> dict[tuple[int, int], Counter[tuple[str, str]]]:
    """For each pair of members, from the citation, member and label of votes that were never revised."""
    citations, members, labels = first_votes[:, np.lexsort(first_votes[1::-1])]
    people, places = np.unique(members, return_inverse=True)
    tables: dict[tuple[int, int], Counter[tuple[str, str]]] = defaultdict(Counter)
    shape = (len(people), len(people), len(_LABELS), len(_LABELS))
    for apart in range(1, len(people)):
        if not len(one := np.flatnonzero(citations[apart:] == citations[:-apart])):
            break
        cells = np.ravel_multi_index(
            (places[one], places[one + apart], labels[one], labels[one + apart]), shape
        )
        for cell, count in zip(*np.unique(cells, return_counts=True), strict=True):
            first, second, its, theirs = np.unravel_index(cell, shape)
            tables[int(people[first]), int(people[second])][_LABELS[its], _LABELS[theirs]] += int(count)
    return tables


def _agreement(project: Project, first_votes: np.ndarray, rows: Iterable[Any]) -> TeamAgreement:
    """Only the `rows` of citations with a revised vote, which are few, need looking through one by one."""
    histories: dict[int, dict[int, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        histories[row.citation_id][row.member_id].append(row)
    pilot_ends = list(filter(None, project.pilots.values_list("ended_at", flat=True)))
    people = project.members.select_related("user").in_bulk()
    blind_leads = {pk for pk, person in people.items() if person.is_lead and project.blind_leads}
    tables, changed = _tables(first_votes), 0
    for by_member in histories.values():
        votes = [
            (member, first.label, now.label)
            for member, history in sorted(by_member.items())
            if (now := next((row for row in history if row.current), None))
            and (first := _first_vote(history, pilot_ends, member in blind_leads) or now).origin
            not in SELECTED
        ]
        for (one, its_label, _), (other, their_label, _) in combinations(votes, 2):
            tables[one, other][its_label, their_label] += 1
        changed += sum(first != now for _, first, now in votes) if len(votes) > 1 else 0
    pairs = [Pair(people[a], people[b], Agreement.of(table)) for (a, b), table in sorted(tables.items())]
    pairs.sort(key=lambda pair: -pair.agreement.compared)
    return TeamAgreement(pairs, Agreement.pooled(pair.agreement for pair in pairs), changed)


def _first_vote(history: list[Any], pilot_ends: list[datetime], by_blind_lead: bool) -> Any:
    """Passing over those that were taken back as slips or bulk decisions, or withdrawn by a lead."""
    votes: list[Any] = []
    for row in history:
        if row.label:
            votes.append(row)
        elif row.origin == Origin.WITHDRAWN:
            votes.clear()
        elif votes and _was_a_slip(votes[-1], row.created_at, pilot_ends, by_blind_lead):
            votes.pop()
    return votes[0] if votes else None


def _was_a_slip(vote: Any, taken_back_at: datetime, pilot_ends: list[datetime], by_blind_lead: bool) -> bool:
    if by_blind_lead and vote.origin == Origin.PICKED and not vote.in_bulk:
        return False  # the citation's page then showed colleagues' votes
    if any(vote.created_at < end < taken_back_at for end in pilot_ends):
        return False
    return vote.in_bulk or taken_back_at - vote.created_at < SLIP
