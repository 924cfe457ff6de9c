"""Which abstracts a reviewer gets from the pool: a re-check, second opinions, then the ranking."""

from random import Random

from django.db.models import Max

from learning.allocation import experts, takes_recheck
from screening.actions.deciding.serving import reservation
from screening.actions.ranking import priority
from screening.models.assignments import AssignmentKind, BaseAssignment
from screening.models.projects import Membership
from screening.queries.abstracts import offers, shares
from screening.queries.deciding.serving import Offer, second_opinions
from screening.stages import ABSTRACTS


def choose(
    member: Membership, current: list[BaseAssignment], passed: set[int], count: int
) -> list[BaseAssignment]:
    chosen = _recheck(member, current, passed) if member.project.rechecks else []
    if len(chosen) < count:
        found = _within_share(member, passed, count - len(chosen), len(current) + len(chosen))
        chosen += [reservation(ABSTRACTS, member, offer) for offer in found]
    return chosen


def _recheck(member: Membership, current: list[BaseAssignment], passed: set[int]) -> list[BaseAssignment]:
    if not member.screens or any(each.kind == AssignmentKind.RECHECK for each in current):
        return []
    team = dict(member.project.members.able().values_list("pk", "expertise"))
    # One draw for each decision, however often the page asks in between.
    latest = member.decisions.votes().aggregate(latest=Max("pk"))["latest"]
    if not takes_recheck(member.pk, team, Random(f"{member.project.seed} {member.pk} {latest}")):
        return []
    found = offers.recheck(member, passed, experts(team))
    return [reservation(ABSTRACTS, member, offer, AssignmentKind.RECHECK) for offer in found]


def _within_share(member: Membership, passed: set[int], count: int, served: int) -> list[Offer]:
    project = member.project
    left = shares.votes_left(member, project)
    if left == 0 and member.screens:
        if (unfinished := shares.unfinished(project)) is None:
            return []
        if unfinished:
            return second_opinions(ABSTRACTS, member, passed, count, voted_by=unfinished)
    elif left is not None:
        count = min(count, left - served)
    found = second_opinions(ABSTRACTS, member, passed, count) if count > 0 else []
    for source in (_ranked_with_refill, offers.unranked):
        if len(found) < count:
            found += source(member, passed | {pk for pk, _ in found}, count - len(found))
    return found


def _ranked_with_refill(member: Membership, passed: set[int], count: int) -> list[Offer]:
    found = offers.ranked(member, passed, count)
    while len(found) < count and priority.refill(member.project):
        found = offers.ranked(member, passed, count)
    return found
