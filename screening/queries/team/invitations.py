from django.contrib.sessions.backends.base import SessionBase
from django.db.models import QuerySet

from screening import access
from screening.models.invitations import Invitation
from screening.models.projects import Membership

SESSION_KEY = "invitation"


def pending_invitation(session: SessionBase) -> Invitation | None:
    """The invitation whose link this visitor has opened, while it is still good."""
    pk = session.get(SESSION_KEY)
    return Invitation.objects.open().filter(pk=pk).first() if pk else None


def open_invitations(lead: Membership) -> QuerySet[Invitation]:
    access.require_lead(lead)
    return lead.project.invitations.open().order_by("-pk")
