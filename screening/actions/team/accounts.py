"""Accounts and their API tokens."""

import hashlib
import secrets

from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.utils.crypto import salted_hmac

from screening.errors import Refused
from screening.models.accounts import ApiToken, User


def create_account(email: str) -> User:
    """An account with no password yet."""
    try:
        validate_email(email)
    except ValidationError:
        raise Refused(f"{email!r} is not an e-mail address.") from None
    if User.objects.filter(email__iexact=email).exists():
        raise Refused(f"There is already an account for {email}.")
    user = User(email=email)
    user.set_unusable_password()
    user.save()
    make_admin_if_first(user)
    return user


@transaction.atomic
def change_address(user: User, email: str) -> EmailAddress:
    """Make this the account's one address, not yet proved. django-allauth signs in by any that it lists."""
    user.email = email
    user.save(update_fields=["email"])
    EmailAddress.objects.filter(user=user).delete()
    return EmailAddress.objects.create(user=user, email=user.email, primary=True)


def make_admin_if_first(user: User) -> None:
    if not User.objects.filter(pk__lt=user.pk).exists():
        user.is_superuser = True
        user.save(update_fields=["is_superuser"])


def first_admin_code() -> str:
    """Proves that whoever makes the first account can read the server's log. Useless once there is one."""
    return salted_hmac("first admin", "", algorithm="sha256").hexdigest()[:16]


def issue_token(user: User, name: str) -> str:
    """Returns the token, which cannot be shown again."""
    token = secrets.token_hex(32)
    ApiToken.objects.create(user=user, name=name, digest=token_digest(token))
    return token


def token_digest(token: str) -> str:
    # Tokens are long and random, so a fast hash is enough.
    return hashlib.sha256(token.encode()).hexdigest()
