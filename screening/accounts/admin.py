"""The site admin's pages for accounts, and its way in."""

from typing import Any

from allauth.account.admin import EmailAddressAdmin
from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from allauth.mfa.admin import AuthenticatorAdmin
from django import forms
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, AdminUserCreationForm, UserChangeForm
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from screening.actions.team.accounts import change_address
from screening.actions.team.admins import require_another_admin
from screening.actions.team.members import account_changed
from screening.errors import Refused
from screening.models.accounts import User


@secure_admin_login
def login(request: HttpRequest, extra_context: Any = None) -> HttpResponse:
    """Takes no password, even from an admin: Django's form knows nothing of two-factor or rate limits."""
    return redirect("admin:index")


def _keep_an_admin(user: User) -> None:
    try:
        require_another_admin(user)
    except Refused as refusal:
        raise forms.ValidationError(str(refusal)) from None


class FreeAddress(forms.ModelForm):
    def clean_email(self) -> str:
        email = self.cleaned_data["email"].lower()
        if EmailAddress.objects.filter(email=email, verified=True).exclude(user=self.instance.pk).exists():
            raise forms.ValidationError("Another account has that address.")
        return email


class NewUserForm(FreeAddress, AdminUserCreationForm):
    pass


class UserForm(FreeAddress, UserChangeForm):
    def clean(self) -> None:
        super().clean()
        if not (self.cleaned_data["is_superuser"] and self.cleaned_data["is_active"]):
            _keep_an_admin(self.instance)


class PasswordForm(AdminPasswordChangeForm):
    @transaction.atomic
    def clean_usable_password(self) -> str:
        if self.cleaned_data["usable_password"] == "false":
            _keep_an_admin(self.user)
        return self.cleaned_data["usable_password"]


class UserAdmin(DjangoUserAdmin):
    form, add_form, change_password_form = UserForm, NewUserForm, PasswordForm
    ordering = ["email"]
    list_display = ["email", "name", "is_superuser", "is_active", "last_login"]
    list_filter = ["is_superuser", "is_active"]
    search_fields = ["email", "name"]
    filter_horizontal = []
    fieldsets = [
        (None, {"fields": ["email", "password", "name", "reviews_done", "is_active", "is_superuser"]})
    ]
    add_fieldsets = [(None, {"fields": ["email", "name", "usable_password", "password1", "password2"]})]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        """Not deleted accounts or stand-ins: whoever was let into one would own someone else's decisions."""
        return super().get_queryset(request).exclude(is_active=False, email__endswith=".invalid")

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if obj.email != form.initial.get("email"):
            change_address(obj, obj.email)
        if "is_active" in form.changed_data:
            account_changed(obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """An admin's right is taken away first, so that no selection can hold every admin."""
        return not (obj and obj.is_superuser)


class ListOnly:
    """For django-allauth's tables, whose forms would show secrets and get round the rules above."""

    list_display_links: Any = None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class AddressAdmin(ListOnly, EmailAddressAdmin):
    pass


class TwoFactorAdmin(ListOnly, AuthenticatorAdmin):
    fields = ["user", "type"]
