"""Made-up teams at work."""

from screening.actions.deciding.decisions import decide
from screening.actions.deciding.serving import serve
from screening.actions.team.members import add_member
from screening.models.assignments import Assignment
from screening.stages import ABSTRACTS
from tests.support import make_user


def join(lead, name, expertise=0, role="reviewer"):
    return add_member(lead, make_user(name, reviews_done=expertise).email, role)


def screen_all(member, label="irrelevant"):
    """Returns the ids in the order served."""
    seen = []
    while served := serve(ABSTRACTS, member):
        decide(ABSTRACTS, member, served[0], label)
        seen.append(served[0].pk)
    return seen


def maybe_assignees(citation):
    return [given.member for given in Assignment.objects.filter(citation=citation, kind="maybe")]
