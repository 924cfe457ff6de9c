"""Whom the citations that need a vote are waiting for, where that is not just anyone."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Q

from screening.models.assignments import FILLING_A_VOTE
from screening.models.projects import Membership
from screening.queries.deciding.maybes import visible_queues
from screening.rules.consensus import NEEDING_A_VOTE, Status
from screening.stages import Stage


@dataclass(frozen=True)
class Wait:
    members: list[Membership]  # any one of whom could cast these votes, and no one else
    citations: int
    assigned: bool  # because the citations are in their queues, and not because the others have voted


def waits(stage: Stage, lead: Membership) -> list[Wait]:
    """The largest first. Citations that no one is left to vote on are in `conflicts` instead."""
    project, queued = lead.project, visible_queues(stage, lead)
    assignees: dict[int, set[int]] = defaultdict(set)
    busy: dict[int, set[int]] = defaultdict(set)  # with a vote on it, or its maybe to answer
    for pk, member, kind in queued.values_list("citation", "member", "kind"):
        (assignees if kind in FILLING_A_VOTE else busy)[pk].add(member)
    pool = stage.pool().filter(project=project, status__in=NEEDING_A_VOTE)
    begun = stage.decisions.objects.votes().filter(
        citation__in=pool.filter(status=Status.AWAITING_VOTE).values("pk")
    )
    for pk, member in begun.values_list("citation", "member"):
        busy[pk].add(member)
    screening = set(project.members.screening().values_list("pk", flat=True))
    groups = Counter[tuple[frozenset[int], bool]]()
    narrowed = pool.filter(Q(status=Status.AWAITING_VOTE) | Q(pk__in=queued.values("citation")))
    for pk, votes in narrowed.values_list("pk", "votes"):
        missing = stage.votes_needed(project) - votes
        groups.update((group, True) for group in _needed(assignees[pk], missing))
        if votes and (unassigned := missing - len(assignees[pk])) > 0:
            others = screening - busy[pk] - assignees[pk]
            groups.update((group, False) for group in _needed(others, unassigned))
    team = project.members.select_related("user").in_bulk()
    return [
        Wait([team[pk] for pk in sorted(members)], count, assigned)
        for (members, assigned), count in groups.most_common()
    ]


def _needed(members: set[int], votes: int) -> list[frozenset[int]]:
    """Each by themselves where all are needed, or together where any of them would do."""
    return [frozenset([each]) for each in members] if len(members) <= votes else [frozenset(members)]
