"""Who is in a project."""

from screening import access
from screening.actions import events
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.accounts import User
from screening.models.projects import Membership


def add_member(lead: Membership, email: str, role: str) -> Membership:
    access.require_lead(lead)
    user = User.objects.filter(email__iexact=email, is_active=True).first()
    if user is None:
        raise Refused(f"No account has the address {email}. Ask them to sign up first.")
    with locked(lead.project) as project:
        if project.members.active().filter(user=user).exists():
            raise Refused(f"{user} is already in this project.")
        member = Membership.objects.create(project=project, user=user, role=role, expertise=user.reviews_done)
        events.record(project, lead.user, "member added", subject=user, role=role)
    return member
