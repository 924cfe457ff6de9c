from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest

from screening.actions.accounts import make_admin_if_first
from screening.models.accounts import User


class AccountAdapter(DefaultAccountAdapter):
    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        user = super().save_user(request, user, form, commit)
        if commit:
            make_admin_if_first(user)
        return user
