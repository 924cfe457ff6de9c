from argparse import ArgumentParser
from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.urls import reverse

from screening.actions.team.accounts import create_account, issue_token
from screening.management.base import WinnowCommand


class Command(WinnowCommand):
    help = "Make an account without prompting, and print a link at which its owner chooses a password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")
        parser.add_argument("--token", action="store_true", help="also print an API token, as the last word")

    def handle(self, *, email: str, token: bool, **options: Any) -> None:
        self.migrate()
        user = create_account(email)
        # Whoever runs this vouches for the address.
        EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
        key = default_token_generator.make_token(user)
        path = reverse("account_reset_password_from_key", args=[user_pk_to_url_str(user), key])
        self.stdout.write(f"Made the {'admin ' * user.is_superuser}account {user.email}.")
        self.stdout.write(f"Choose its password at {settings.PUBLIC_URL or 'http://127.0.0.1:8000'}{path}")
        if token:
            self.stdout.write(f"API token: {issue_token(user, 'Made with the account')}")
