"""Inviting people, and their joining."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from screening import access
from screening.actions import events, mail
from screening.actions.locking import locked
from screening.actions.team import members
from screening.actions.team.accounts import token_digest
from screening.errors import Refused
from screening.models.accounts import User
from screening.models.invitations import Invitation
from screening.models.projects import Membership, Role

DEFAULT_DAYS = 14
MAX_DAYS = 90
MAX_ADDRESSES_A_DAY = 50


@dataclass(frozen=True)
class Issued:
    invitation: Invitation
    link: str  # cannot be shown again
    mailed: bool
    member: Membership | None  # who joined at once


def invite(
    lead: Membership,
    site: str,
    *,
    email: str = "",
    role: str = Role.REVIEWER,
    days: int = DEFAULT_DAYS,
    add_if_known: bool = False,
) -> Issued:
    """Make a link, and mail it if there is an address. `site` serves where no public URL is set.

    With `add_if_known`, an address that has an account joins at once. That tells the lead who has one, so it
    too uses up one of the day's invitations. Otherwise the answer is the same for every address.
    """
    access.require_lead(lead)
    secret, now, email = secrets.token_urlsafe(24), timezone.now(), email.lower()
    known = members.account_of(email) if add_if_known else None
    with locked(lead.project) as project:
        if email:
            _check_address(lead, email)
            project.invitations.open().filter(email=email).update(closed_at=now)
        invitation = project.invitations.create(
            created_by=lead,
            email=email,
            role=role,
            digest=token_digest(secret),
            expires_at=now + timedelta(days=days),
            closed_at=now if known else None,
        )
        member = members.admit(project, known, role, by=lead.user) if known else None
        if not member:
            events.record(project, lead.user, "invitation made", by="e-mail" if email else "link", role=role)
    site = settings.PUBLIC_URL or site.rstrip("/")
    link = site + reverse("invitation", args=[secret])
    way_in = site + reverse("project", args=[project.pk]) if known else link
    body = render_to_string("team/invitation.txt", {"invitation": invitation, "link": way_in})
    return Issued(invitation, link, mail.send(email, f"Join {project}", body), member)


def add_known(lead: Membership, email: str, role: str) -> Membership:
    """Add an account at once. An address that has none uses up one of the day's invitations.

    Otherwise anyone could try addresses without end, to learn who has an account.
    """
    access.require_lead(lead)
    with locked(lead.project) as project:
        _check_address(lead, email.lower())
        if not members.account_of(email):
            now, unusable = timezone.now(), token_digest(secrets.token_urlsafe())
            project.invitations.create(
                created_by=lead, email=email, digest=unusable, expires_at=now, closed_at=now
            )
    return members.add_member(lead, email, role)


def revoke(lead: Membership, invitation: Invitation) -> None:
    access.require_lead(lead)
    with locked(lead.project) as project:
        if project.invitations.open().filter(pk=invitation.pk).update(closed_at=timezone.now()):
            events.record(project, lead.user, "invitation revoked", role=invitation.role)


def find(secret: str) -> Invitation | None:
    """Open or not."""
    return Invitation.objects.filter(digest=token_digest(secret)).first()


def admits(invitation: Invitation, user: User) -> bool:
    """A link from before someone left does not, or a removal could be undone with it."""
    left_since = invitation.project.members.filter(user=user, left_at__gte=invitation.created_at)
    return invitation.project.invitations.open().filter(pk=invitation.pk).exists() and not left_since.exists()


def accept(user: User, invitation: Invitation | None) -> Membership:
    """Safe to repeat: someone who is in the project already stays as they are."""
    closed = Refused("This invitation has expired, been used or been cancelled. Ask for a new one.")
    if invitation is None:
        raise closed
    with locked(invitation.project) as project:
        earlier = project.members.filter(user=user).first()
        if earlier and not earlier.left_at:
            return earlier
        if not admits(invitation, user):
            raise closed
        if invitation.email:
            project.invitations.filter(pk=invitation.pk).update(closed_at=timezone.now())
        return members.admit(project, user, invitation.role, by=invitation.created_by.user)


def _check_address(lead: Membership, email: str) -> None:
    if lead.project.members.active().filter(user__email=email).exists():
        raise Refused(f"{email} is already in this project.")
    since = timezone.now() - timedelta(days=1)
    recent = Invitation.objects.filter(created_by__user=lead.user_id, created_at__gt=since).exclude(email="")
    if recent.count() >= MAX_ADDRESSES_A_DAY:
        raise Refused(f"You can invite {MAX_ADDRESSES_A_DAY} addresses a day. Share a link instead.")
