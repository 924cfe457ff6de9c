"""The first steps in a new project."""

from typing import NamedTuple

from screening.models.projects import Membership


class Step(NamedTuple):
    wording: str
    page: str  # the name of the page on which it is done
    done: bool


# By this many decisions, a lead who has skipped a step has meant to.
NO_LONGER_NEW = 50


def checklist(lead: Membership, screened: int) -> list[Step]:
    """Empty once every step is done, or the project is under way."""
    project = lead.project
    if not lead.is_lead or project.is_demo or screened >= NO_LONGER_NEW:
        return []
    steps = [
        Step("Import your search", "imports", project.citation_count > 0),
        Step(
            "Write the criteria", "protocol", bool(project.inclusion_criteria or project.exclusion_criteria)
        ),
        Step("Label a few terms", "terms", project.terms.exists()),
        Step("Invite your team", "team", project.members.count() > 1 or project.invitations.exists()),
        Step("Screen the first citation", "screen", project.decisions.exists()),
    ]
    return [] if all(step.done for step in steps) else steps
