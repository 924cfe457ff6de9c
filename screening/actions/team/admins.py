"""What the site's admins do, and the rule that the site keeps one."""

from screening.actions.locking import locked
from screening.actions.team import members
from screening.errors import Refused
from screening.models.accounts import User
from screening.models.projects import Project, Role


def require_another_admin(user: User) -> None:
    """Call in the transaction that takes a user's way in, so that two admins cannot both go at once."""
    admins = User.objects.filter(is_superuser=True, is_active=True).select_for_update(no_key=True)
    if list(admins.order_by("pk")) == [user]:
        raise Refused("You are this site's only admin. Make someone else an admin first.")


def place(admin: User, project: Project, user: User, role: str) -> None:
    """Add someone to a project, or make one of its reviewers a lead. Safe to repeat."""
    with locked(project):
        member = project.members.active().filter(user=user).first()
        if member is None:
            members.admit(project, user, role, by=admin)
        elif role == Role.LEAD:
            members.update(project, member, admin, role=role)
