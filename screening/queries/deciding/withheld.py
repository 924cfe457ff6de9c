"""What to tell a blind lead about the work that they cannot see."""

from screening import access
from screening.models.projects import Membership
from screening.rules.consensus import Status
from screening.stages import STAGES


def withheld_count(member: Membership) -> int:
    """Citations, in both stages, with a colleague's vote that counts and is withheld."""
    return sum(
        access.withheld(stage, member).filter(stage.eligible()).exclude(status=Status.UNSCREENED).count()
        for stage in STAGES
    )
