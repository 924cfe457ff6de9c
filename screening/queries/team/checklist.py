"""What helps at the start of a project, but can be left out."""

from typing import NamedTuple

from screening.models.projects import Membership, Project


class Step(NamedTuple):
    wording: str
    page: str  # the name of the page on which it is done
    done: bool


# By this many decisions, a lead who has skipped a step has meant to.
NO_LONGER_NEW = 50


def is_new(project: Project) -> bool:
    return not project.is_demo and project.decisions.all()[:NO_LONGER_NEW].count() < NO_LONGER_NEW


def checklist(lead: Membership) -> list[Step]:
    """Empty once every step is done, or the project is under way."""
    project = lead.project
    if not lead.is_lead or not is_new(project):
        return []
    steps = [
        Step("Invite your team", "team", project.members.count() > 1 or project.invitations.exists()),
        Step("Label words that mark a relevant study", "terms", project.terms.exists()),
        Step("Test the criteria in a pilot round", "pilot", project.pilots.exists()),
    ]
    return [] if all(step.done for step in steps) else steps
