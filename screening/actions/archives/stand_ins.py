"""People whose work came in a file. A stand-in holds it until its maker takes it over.

That needs both sides to agree: a lead passes on a link, and the person who opens it accepts.
"""

import uuid
from datetime import timedelta

from django.core import signing
from django.db import IntegrityError
from django.db.models import ManyToOneRel, QuerySet
from django.utils import timezone

from screening import access
from screening.actions import events
from screening.actions.locking import locked
from screening.actions.team import members
from screening.errors import Refused
from screening.models.accounts import User
from screening.models.projects import Membership, Project, Role
from screening.queries.archives.tables import archived_tables, references, rows_of
from screening.stages import STAGES

LINK_LASTS = timedelta(days=14)
MAX_NAME_LENGTH = 150
UNNAMED = "Earlier reviewer"
_DOMAIN = "stand-in.invalid"  # reserved, so no mail can reach it
_SALT = "stand-in"
_OWN_TERMS = ("expertise", "share", "quota", "due")  # a present member keeps these on taking over


def make_account(project: Project, name: str) -> User:
    """One that no one can sign in to."""
    email = f"{uuid.uuid4().hex}@{project.pk}.{_DOMAIN}"
    user = User(email=email, name=name[:MAX_NAME_LENGTH] or UNNAMED, is_active=False)
    user.set_unusable_password()
    user.save()
    return user


def accounts_of(project: Project) -> QuerySet[User]:
    return User.objects.filter(is_active=False, email__endswith=f"@{project.pk}.{_DOMAIN}")


def members_of(project: Project) -> QuerySet[Membership]:
    return project.members.filter(user__in=accounts_of(project)).select_related("user").order_by("pk")


def named(project: Project, name: str) -> Membership:
    """The stand-in of this name, made if there is none."""
    known = members_of(project).filter(user__name=name[:MAX_NAME_LENGTH]).first()
    return known or project.members.create(user=make_account(project, name), left_at=timezone.now())


def hand_over_token(lead: Membership, stand_in: Membership) -> str:
    """It works once, and only while its maker leads the project."""
    access.require_lead(lead)
    return signing.dumps([lead.pk, stand_in.user_id], salt=_SALT)


def offered(token: str) -> tuple[Membership, Membership]:
    """The lead who made the link, and the stand-in."""
    try:
        lead_id, user_id = signing.loads(token, salt=_SALT, max_age=LINK_LASTS)
    except signing.BadSignature:
        lead_id = user_id = None
    lead = Membership.objects.active().filter(pk=lead_id, role=Role.LEAD).first()
    if not lead or not (stand_in := members_of(lead.project).filter(user=user_id).first()):
        raise Refused("This link has been used, or has expired. Ask the project's lead for a new one.")
    return lead, stand_in


def take_over(user: User, token: str) -> Membership:
    """Make a stand-in's decisions, notes and tags this user's own. They join as a reviewer."""
    with locked(offered(token)[0].project) as project:
        lead, stand_in = offered(token)
        own = project.members.filter(user=user).first()
        role = own.role if own and not own.left_at else Role.REVIEWER
        if own:
            _fold_in(own, stand_in)
        for table in archived_tables():
            for name, target in references(table).items():
                if target is User:
                    rows_of(table, project.pk).filter(**{name: stand_in.user_id}).update(**{name: user.pk})
        events.record(project, user, "earlier work taken over")
        User.objects.filter(pk=stand_in.user_id).delete()
        return members.admit(project, user, role, by=lead.user)


def _fold_in(own: Membership, stand_in: Membership) -> None:
    """Someone who joined before taking the link ends with one membership, which has the work of both."""
    for stage in STAGES:
        voted_on = stage.decisions.objects.votes().filter(member=stand_in).values("citation")
        stage.assignments.objects.filter(member=own, citation__in=voted_on).delete()
    try:
        for link in Membership._meta.get_fields(include_hidden=True):
            if isinstance(link, ManyToOneRel):
                rows = link.field.model._base_manager.filter(**{link.field.name: own})
                rows.update(**{link.field.name: stand_in})
    except IntegrityError:
        raise Refused(
            "You have worked on some of the same citations here, so this work cannot be yours too."
        ) from None
    own.delete()
    if not own.left_at:
        Membership.objects.filter(pk=stand_in.pk).update(**{name: getattr(own, name) for name in _OWN_TERMS})
