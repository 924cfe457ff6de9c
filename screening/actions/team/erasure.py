"""Deleting an account. Its row stays, blank, because decisions must keep an author."""

import secrets

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from screening.actions.team import members
from screening.actions.team.admins import require_another_admin
from screening.errors import Refused
from screening.models.accounts import ApiToken, User
from screening.models.discussions import Comment
from screening.models.invitations import Invitation
from screening.models.notes import Tag


@transaction.atomic
def delete_account(user: User) -> None:
    require_another_admin(user)
    for member in user.memberships.active().select_related("project").order_by("project"):
        try:
            members.leave(member)
        except Refused:
            raise Refused(
                f"You are the only lead of “{member.project}”. Make someone else a lead, or delete it."
            ) from None
    for model in (ApiToken, Authenticator, EmailAddress, SocialAccount):
        model.objects.filter(user=user).delete()
    Tag.objects.filter(owner__user=user).delete()
    Comment.objects.filter(member__user=user, label="").delete()
    Comment.objects.filter(member__user=user).update(text="")  # a proposal is the record of a consensus
    Invitation.objects.filter(email__iexact=user.email).delete()
    user.name, user.email = f"Deleted account {user.pk}", f"deleted-{secrets.token_hex(8)}@winnow.invalid"
    user.is_active = user.is_superuser = False
    user.reviews_done, user.last_login = 0, None
    user.set_unusable_password()
    user.save()
    about_them = LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(User), object_id=user.pk
    )
    about_them.update(object_repr=user.name)
