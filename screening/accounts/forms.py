from ipaddress import ip_address
from typing import Any

from allauth.core import context
from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from screening.actions.team.accounts import first_admin_code
from screening.models.accounts import User


class SignUpQuestions(forms.Form):
    """What sign-up asks beside the address and password."""

    name = forms.CharField(
        label="Your name", max_length=150, widget=forms.TextInput({"autocomplete": "name"})
    )
    reviews_done = forms.IntegerField(
        label="How many systematic reviews have you done?",
        min_value=0,
        max_value=1000,
        initial=0,
        help_text="Difficult citations go to the more experienced people in a team.",
    )

    field_order = ["name", "email", "password1", "reviews_done"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not User.objects.exists() and not _is_at_the_machine(context.request):
            self.fields["code"] = forms.CharField(
                label="One-time code",
                help_text="Winnow printed it in its log when it started.",
                validators=[_check],
            )

    def signup(self, request: HttpRequest, user: User) -> None:
        user.name = self.cleaned_data["name"]
        user.reviews_done = self.cleaned_data["reviews_done"]
        user.save()


def _is_at_the_machine(request: HttpRequest) -> bool:
    # Behind a proxy on this machine, everyone seems to come from the loopback address.
    return (
        not settings.PUBLIC_URL
        and not settings.PROXIES
        and ip_address(request.META["REMOTE_ADDR"]).is_loopback
    )


def _check(code: str) -> None:
    if not constant_time_compare(code, first_admin_code()):
        raise forms.ValidationError("That is not the code in the log.")
