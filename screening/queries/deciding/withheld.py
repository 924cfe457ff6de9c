"""What to tell a blind lead about the work that they cannot see."""

from screening import access
from screening.models.projects import Membership
from screening.rules.consensus import NEEDING_A_VOTE, Status
from screening.stages import ABSTRACTS, STAGES


def withheld_count(member: Membership) -> int:
    """Citations, in both stages, with a colleague's vote that counts and is withheld."""
    return sum(
        access.withheld(stage, member).filter(stage.eligible(None)).exclude(status=Status.UNSCREENED).count()
        for stage in STAGES
    )


def withheld_outcomes(member: Membership) -> set[int]:
    """The withheld citations that have all their votes, as in a pilot round. Their status tells those."""
    found = access.withheld(ABSTRACTS, member).exclude(status__in=NEEDING_A_VOTE)
    return set(found.values_list("pk", flat=True))
