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
from screening.models.decisions import DecisionQuerySet, Origin
from screening.models.imports import ImportState
from screening.models.projects import Membership, Project
from screening.queries.columns import distinct, ids_of, places_in
from screening.queries.deciding.history import LABELS, Acts, by_people
from screening.rules.agreement import Agreement
from screening.stages import ABSTRACTS, Stage

# Routed maybes, conflicts and re-checks are chosen for being hard, and would understate agreement.
SELECTED = (Origin.ROUTED, Origin.RECHECK)
# A vote that is taken back this soon was a slip of the hand.
SLIP = timedelta(minutes=1)

Tables = dict[tuple[int, int], Counter[tuple[str, str]]]  # how often two members gave each pair of labels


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


def team_agreement(stage: Stage, lead: Membership, votes: Acts | None = None) -> TeamAgreement:
    """With maybe as a third label. Former members count if their votes do.

    `votes` spares reading `pooled_votes` again.
    """
    access.require_lead(lead)
    votes = pooled_votes(stage, lead.project) if votes is None else votes
    return agreement_of(lead.project, votes.where(~votes.on(ids_of(access.withheld(stage, lead)))))


def pooled_votes(stage: Stage, project: Project) -> Acts:
    """Every row of the votes on the stage's eligible citations."""
    acts = by_people(stage, project)
    if stage is ABSTRACTS:  # where nearly all are, so it is quicker to name the others
        is_eligible = ~acts.on(ids_of(project.citations.out_of_pool()))
    else:
        is_eligible = acts.on(ids_of(stage.whole_pool(project)))
    return acts.where(is_eligible & acts.counts & ~acts.is_ruling)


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


def agreement_of(project: Project, votes: Acts) -> TeamAgreement:
    """From every row of people's votes on some citations. Does not check blinding."""
    revised = votes.on_revised()
    return _agreement(
        project, _tables(votes.where(~revised & ~votes.having(*SELECTED))), votes.where(revised).rows()
    )


def agreement_among(project: Project, rows: Iterable[Any]) -> TeamAgreement:
    """The same for a few decisions, oldest first."""
    return _agreement(project, defaultdict(Counter), rows)


def _tables(votes: Acts) -> Tables:
    """From votes that were never revised."""
    people = distinct(votes.member)
    sides = len(people) * len(LABELS)
    own_side = places_in(people, votes.member) * len(LABELS) + votes.label
    citations, side = np.divmod(np.sort(votes.citation * sides + own_side), max(1, sides))
    counts = np.zeros(sides * sides, np.int64)
    for apart in range(1, len(people)):
        if not len(one := np.flatnonzero(citations[apart:] == citations[:-apart])):
            break
        counts += np.bincount(side[one] * sides + side[one + apart], minlength=len(counts))
    tables: Tables = defaultdict(Counter)
    cells = counts.reshape(len(people), len(LABELS), len(people), len(LABELS))
    for first, its, second, theirs in np.argwhere(cells).tolist():
        pair = int(people[first]), int(people[second])
        tables[pair][LABELS[its], LABELS[theirs]] = int(cells[first, its, second, theirs])
    return tables


def _agreement(project: Project, tables: Tables, rows: Iterable[Any]) -> TeamAgreement:
    """Adds the `rows` of further citations to the tables, looking through them one by one."""
    histories: dict[int, dict[int, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        histories[row.citation_id][row.member_id].append(row)
    pilot_ends = list(filter(None, project.pilots.values_list("ended_at", flat=True)))
    people = project.members.select_related("user").in_bulk()
    blind_leads = {pk for pk, person in people.items() if person.is_lead and project.blind_leads}
    changed = 0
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
