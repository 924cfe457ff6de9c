"""Who is in a project."""

from typing import Any

from django.utils import timezone

from screening import access
from screening.actions import events
from screening.actions.abstracts import pilots
from screening.actions.deciding import assignments, changes, decisions
from screening.actions.locking import locked
from screening.actions.ranking.retraining import request_rechecks
from screening.errors import Refused
from screening.models.accounts import User
from screening.models.assignments import BY_A_LEAD, Assignment, AssignmentKind
from screening.models.projects import Membership, Project, Role
from screening.queries.deciding.maybes import unrouted_maybes
from screening.stages import STAGES


def add_member(lead: Membership, email: str, role: str) -> Membership:
    access.require_lead(lead)
    user = account_of(email)
    if user is None:
        raise Refused(f"No account has the address {email}. Invite them instead.")
    with locked(lead.project) as project:
        return admit(project, user, role, by=lead.user)


def account_of(email: str) -> User | None:
    return User.objects.filter(email__iexact=email, is_active=True).first()


def admit(project: Project, user: User, role: str, by: User) -> Membership:
    """Someone who returns takes up their old membership, and its votes. Needs the project's lock."""
    member, new = project.members.get_or_create(user=user, defaults={"expertise": user.reviews_done})
    if not new and not member.left_at:
        raise Refused(f"{user} is already in this project.")
    member.role, member.left_at, member.user = role, None, user
    member.save()
    events.record(project, by, "member added", subject=user, role=role)
    pilots.enrol(member)
    _route_again(project)
    return member


def change_member(lead: Membership, member: Membership, **fields: Any) -> None:
    """Set any of role, expertise, share, quota and due. A share and a quota replace each other."""
    access.require_lead(lead)
    limits = [name for name in ("share", "quota") if fields.get(name) is not None]
    if len(limits) > 1:
        raise Refused("Give a share or a fixed number of citations, not both.")
    if limits:
        fields = {"share": None, "quota": None} | fields
    with locked(lead.project) as project:
        access.reload_colleague(lead, member)
        update(project, member, lead.user, **fields)


def update(project: Project, member: Membership, by: User, **fields: Any) -> None:
    """Needs the project's lock."""
    changed = {name: value for name, value in fields.items() if getattr(member, name) != value}
    if changed.get("role") == Role.REVIEWER:
        _step_down(member)
    for name, value in changed.items():
        old, new = ("" if each is None else str(each) for each in (getattr(member, name), value))
        events.record(project, by, "member changed", subject=member.user, setting=name, old=old, new=new)
        setattr(member, name, value)
    member.save(update_fields=changed)
    pilots.enrol(member)
    _route_again(project)


def remove_member(lead: Membership, member: Membership, *, withdraw: bool = False) -> None:
    """Their votes stay unless withdrawn. Their rulings always stay."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        access.reload_colleague(lead, member)
        events.record(project, lead.user, "member removed", subject=member.user)
        _depart(project, member)
    if withdraw:
        withdraw_votes(lead, member)


def leave(member: Membership) -> None:
    """Their votes stay, until a lead withdraws them."""
    with locked(member.project) as project:
        access.reload_colleague(member, member)
        events.record(project, member.user, "member left")
        _depart(project, member)


def withdraw_votes(lead: Membership, former: Membership) -> int:
    access.require_lead(lead)
    with locked(lead.project) as project:
        if not project.members.filter(pk=former.pk, left_at__isnull=False).exists():
            raise Refused("Only the votes of someone who has left the project can be withdrawn.")
        if count := sum(stage.decisions.objects.votes().filter(member=former).count() for stage in STAGES):
            events.record(project, lead.user, "votes withdrawn", subject=former.user, count=count)
    return sum(decisions.withdraw_all(stage, former) for stage in STAGES)


def account_changed(user: User) -> None:
    """Call after an admin locks or unlocks an account. Nothing waits for someone who cannot sign in."""
    for member in user.memberships.active().select_related("project", "user").order_by("project"):
        with locked(member.project) as project:
            pilots.enrol(member)
            if member.user.is_active:
                _route_again(project)
            else:
                _pass_on_work(
                    project, member, project.members.able().filter(role=Role.LEAD).order_by("pk").first()
                )


def _step_down(member: Membership) -> Membership:
    """Returns a lead who remains. Only a lead must leave one behind whose account is not disabled."""
    leads = Membership.objects.active().filter(project=member.project_id, role=Role.LEAD)
    successor = leads.exclude(pk=member.pk).order_by("-user__is_active", "pk").first()
    if successor is None or (member.is_lead and not successor.user.is_active):
        raise Refused("A project needs a lead. Make someone else a lead first.")
    member.invitations.open().update(closed_at=timezone.now())
    return successor


def _depart(project: Project, member: Membership) -> None:
    successor = _step_down(member)
    member.left_at = timezone.now()
    member.save(update_fields=["left_at"])
    _pass_on_work(project, member, successor)


def _pass_on_work(project: Project, member: Membership, successor: Membership | None) -> None:
    # No pool serves a machine exclusion, so its check needs a new reader. The rest finds its own way.
    checks = Assignment.with_suspended.filter(member=member, kind=AssignmentKind.MACHINE_CHECK)
    if successor:
        successor.assignments.filter(citation__in=checks.filter(active=True).values("citation")).delete()
        if count := checks.filter(active=True).count():
            events.record(project, None, "checks assigned", subject=successor.user, count=count)
        checks.update(member=successor, served_at=None, skipped_at=None)
    for stage in STAGES:
        own = stage.assignments.with_suspended.filter(member=member)
        assignments.release(stage, None, list(own.filter(kind__in=BY_A_LEAD)))
        own.exclude(kind=AssignmentKind.MACHINE_CHECK).delete()
    _route_again(project)


def _route_again(project: Project) -> None:
    """The team has changed, so a maybe on the leads' list may have a receiver now, and others be experts."""
    for stage in STAGES:
        unrouted = unrouted_maybes(stage, project).values_list("citation", flat=True)
        changes.follow_up_soon(stage, project, unrouted)
    request_rechecks(project)
