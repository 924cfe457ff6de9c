"""How much of the pool each member is to screen."""

from math import ceil

from screening.models.projects import Membership, Project


def votes_needed(project: Project) -> int:
    return project.citation_count * project.reviewers_per_citation


def limit(member: Membership, project: Project) -> int | None:
    """How many votes the member is to cast, or None when they take what they can."""
    return member.quota if member.share is None else ceil(votes_needed(project) * member.share / 100)


def votes_left(member: Membership, project: Project) -> int | None:
    allowed = limit(member, project)
    return None if allowed is None else max(0, allowed - member.decisions.votes().in_pool(project).count())


def uncovered(project: Project, team: list[Membership]) -> int:
    """How many of the votes needed fall in no one's share. None do until someone has been given one."""
    limits = [limit(member, project) for member in team if member.user.is_active]
    if all(allowed is None for allowed in limits):
        return 0
    covered = sum(project.citation_count if allowed is None else allowed for allowed in limits)
    return max(0, votes_needed(project) - covered)


def unfinished(project: Project) -> list[Membership] | None:
    """Those who screen and have not used up a share. None while some votes are in no one's share.

    Pilots, maybes and dual screening all use up shares, so the last citations may be in no one's. A member
    whose share is done therefore gets those on which all of these have voted.
    """
    team = list(project.members.screening().select_related("user"))
    if uncovered(project, team):
        return None
    return [member for member in team if votes_left(member, project) != 0]
