"""Which abstracts a reviewer gets from the pool: a re-check or second look, second opinions, the ranking."""

from random import Random

from django.db.models import Max

from learning.allocation import experts, takes_recheck, takes_second_look
from screening.actions.abstracts.second_looks import hurry
from screening.actions.deciding.serving import reservation
from screening.actions.ranking import priority
from screening.models.assignments import AssignmentKind, BaseAssignment
from screening.models.projects import Membership
from screening.queries.abstracts import offers, second_looks, shares
from screening.queries.deciding.serving import Offer, second_opinions
from screening.stages import ABSTRACTS


def choose(
    member: Membership, current: list[BaseAssignment], passed: set[int], count: int
) -> list[BaseAssignment]:
    chosen = _recheck(member, current, passed) if member.project.rechecks else []
    if not chosen and member.project.takes_second_look and _is_time_to_look(member, current):
        chosen = _second_looks(member, passed, 1)
    if len(chosen) < count:
        found = _within_share(member, passed, count - len(chosen), len(current) + len(chosen))
        chosen += [reservation(ABSTRACTS, member, offer) for offer in found]
    if len(chosen) < count and member.project.takes_second_look:
        chosen += _second_looks(member, passed | {each.citation_id for each in chosen}, count - len(chosen))
        if not current and not chosen:
            hurry(member.project)
    return chosen


def _is_time_to_look(member: Membership, current: list[BaseAssignment]) -> bool:
    """Second looks are mixed with new citations, so that the member cannot tell which is which."""
    has_one = any(each.kind == AssignmentKind.SECOND_LOOK for each in current)
    return not has_one and takes_second_look(_chance(member, "second look"))


def _second_looks(member: Membership, passed: set[int], count: int) -> list[BaseAssignment]:
    due = second_looks.for_colleague(member).exclude(citation__in=passed).values_list("citation", flat=True)
    return [reservation(ABSTRACTS, member, (pk, None), AssignmentKind.SECOND_LOOK) for pk in due[:count]]


def _chance(member: Membership, purpose: str) -> Random:
    """One draw for each decision, however often the page asks in between."""
    latest = member.decisions.votes().aggregate(latest=Max("pk"))["latest"]
    return Random(f"{member.project.seed} {member.pk} {latest} {purpose}")


def _recheck(member: Membership, current: list[BaseAssignment], passed: set[int]) -> list[BaseAssignment]:
    if not member.screens or any(each.kind == AssignmentKind.RECHECK for each in current):
        return []
    team = dict(member.project.members.able().values_list("pk", "expertise"))
    if not takes_recheck(member.pk, team, _chance(member, "re-check")):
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
