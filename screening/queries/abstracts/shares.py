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
