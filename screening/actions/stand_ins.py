"""People whose work came in a file, and who have no account here."""

import uuid

from django.utils import timezone

from screening.models.accounts import User
from screening.models.projects import Membership, Project


def stand_in_user(name: str) -> User:
    """An account that no one can sign in to, or receive mail for."""
    user = User(email=f"{uuid.uuid4().hex}@stand-in.invalid", name=name, is_active=False)
    user.set_unusable_password()
    user.save()
    return user


def make_stand_in(project: Project, name: str) -> Membership:
    return Membership.objects.create(project=project, user=stand_in_user(name), left_at=timezone.now())
