"""Changing one's e-mail address. Apart from forms.py, which django-allauth's own forms import."""

from allauth.account.forms import AddEmailForm
from allauth.account.models import EmailAddress
from allauth.account.views import EmailView
from django import forms
from django.conf import settings
from django.http import HttpRequest

from screening.actions.team import accounts
from screening.models.accounts import User


class AddressForm(AddEmailForm):
    """With no mail server an address is taken on trust, as at sign-up.

    django-allauth would drop the old one, which was never confirmed, and leave the account with none.
    """

    def clean_email(self) -> str:
        email = super().clean_email()
        if not settings.MAIL_IS_SET_UP and User.objects.filter(email=email).exists():
            raise forms.ValidationError("Another account has that address.")
        return email

    def save(self, request: HttpRequest) -> EmailAddress:
        if settings.MAIL_IS_SET_UP:
            return super().save(request)
        return accounts.change_address(self.user, self.cleaned_data["email"])


change_address = EmailView.as_view(form_class=AddressForm)
