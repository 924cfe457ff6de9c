import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest

from screening.actions.team.accounts import make_admin_if_first
from screening.models.accounts import User
from screening.queries.team.invitations import pending_invitation

logger = logging.getLogger(__name__)

_SENT = "account/messages/email_confirmation_sent.txt"


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        if settings.SIGN_UP == "open" or not User.objects.exists():
            return True
        return settings.SIGN_UP == "invitation" and pending_invitation(request.session) is not None

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        user = super().save_user(request, user, form, commit)
        if commit:
            make_admin_if_first(user)
        return user

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        """django-allauth would count each host name and port apart, and a visitor chooses those."""
        return credentials.get("email", credentials.get("username", "")).lower()

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        # A code that was sent before an admin changed the address must not bring the old one back.
        if not request.user.is_authenticated and email_address.email != email_address.user.email:
            messages.error(request, "This account's address has been changed. Sign in with the new one.")
            return False
        return super().confirm_email(request, email_address)

    def is_reauthentication_required(self, **context: Any) -> bool:
        # Someone who uses single sign-on alone has no password to be asked for.
        can_be_asked = bool(self.get_reauthentication_methods(self.request.user))
        return can_be_asked and super().is_reauthentication_required(**context)

    def get_reset_password_from_key_url(self, key: str) -> str:
        # Not from the Host header, which whoever asks for the reset can choose.
        url = super().get_reset_password_from_key_url(key)
        return settings.PUBLIC_URL + urlsplit(url).path if settings.PUBLIC_URL else url

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError:
            logger.exception("The mail server did not take a message")
            messages.error(
                self.request, "The e-mail could not be sent. Try again later, or tell this site's admin."
            )
            self.request.mail_failed = True

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        if not (message_template == _SENT and hasattr(request, "mail_failed")):
            super().add_message(request, level, message_template, *args, **kwargs)
