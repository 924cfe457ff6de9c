"""Reading one's own exclusions again. A colleague's second look is an ordinary vote on a served citation."""

from screening.actions import jobs
from screening.actions.deciding import decisions
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.assignments import RECHECKS
from screening.models.citations import Citation
from screening.models.decisions import BaseDecision
from screening.models.projects import Membership, Project
from screening.queries.abstracts.second_looks import has_colleague
from screening.queries.deciding.own_votes import own_votes
from screening.queries.deciding.second_looks import excluded_once
from screening.stages import ABSTRACTS


def read_again(member: Membership, citation: Citation, label: str) -> BaseDecision:
    """The new vote replaces the member's exclusion. One that says relevant is a conflict. Safe to repeat."""
    with locked(member.project) as project:
        vote = own_votes(ABSTRACTS, member, [citation.pk]).get(citation.pk)
        if vote and vote.is_own_second_look:
            if vote.label != label:
                raise Refused(f"You have read it again already, and marked it {vote.label}.")
            return vote
        if not project.takes_second_look:
            raise Refused("The second look is off in this project.")
        if not vote or not excluded_once().filter(pk=citation.pk).exists():
            raise Refused("Nothing was changed, because your vote alone does not exclude this citation.")
        if has_colleague(member):
            raise Refused("A colleague screens in this project, so they take the second look.")
        reason, note = (vote.reason, vote.note) if label == vote.label else (None, "")
        return decisions.decide(
            ABSTRACTS, member, citation, label, reason=reason, note=note, second_look=True
        )


def undo_reading(member: Membership, citation: Citation) -> None:
    """Bring back the exclusion that the member's second look replaced. Safe to repeat."""
    with locked(member.project):
        while (
            vote := own_votes(ABSTRACTS, member, [citation.pk]).get(citation.pk)
        ) and vote.is_own_second_look:
            decisions.undo(ABSTRACTS, member, citation)


def hurry(project: Project) -> None:
    """Someone is waiting for the next list."""
    if project.takes_second_look:
        jobs.bring_forward(RECHECKS, project.pk)
