"""A person's own account. Passwords, addresses and two-factor codes are django-allauth's pages."""

from typing import Any

from allauth.account.decorators import reauthentication_required
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from screening.accounts.forms import SignUpQuestions
from screening.actions.team.accounts import issue_token
from screening.actions.team.erasure import delete_account
from screening.errors import Refused
from screening.models.accounts import ApiToken, User
from screening.queries.team.personal_data import personal_data
from screening.views.base import SignedInRequest
from screening.views.editing import EditForm, values_of


class ProfileForm(EditForm, forms.ModelForm):
    reviews_done = SignUpQuestions.base_fields["reviews_done"]

    class Meta:
        model = User
        fields = ["name", "reviews_done", "wants_digest"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.MAIL_IS_SET_UP:
            del self.fields["wants_digest"]


class TokenForm(forms.ModelForm):
    class Meta:
        model = ApiToken
        fields = ["name"]
        labels = {"name": "What is it for?"}


@login_required
def account(request: SignedInRequest) -> HttpResponse:
    own = User.objects.filter(pk=request.user.pk)
    form = ProfileForm(request, values_of(own, *ProfileForm.base_fields))
    if form.saved(transaction.atomic(), own.update):
        messages.success(request, "Saved.")
        return redirect("account")
    context = {"form": form, "single_sign_on": bool(settings.SOCIALACCOUNT_PROVIDERS)}
    return TemplateResponse(request, "account/account.html", context)


@login_required
@reauthentication_required
@never_cache
def new_token(request: SignedInRequest) -> HttpResponse:
    form = TokenForm(request.POST or None)
    token = issue_token(request.user, form.cleaned_data["name"]) if form.is_valid() else None
    return TemplateResponse(request, "account/new_token.html", {"form": form, "token": token})


@login_required
@require_POST
def revoke_token(request: SignedInRequest, token_id: int) -> HttpResponse:
    request.user.api_tokens.filter(pk=token_id).delete()
    messages.success(request, "That token no longer works.")
    return redirect("account")


@login_required
def export(request: SignedInRequest) -> HttpResponse:
    attachment = {"Content-Disposition": 'attachment; filename="winnow-account.json"'}
    return JsonResponse(personal_data(request.user), json_dumps_params={"indent": 1}, headers=attachment)


@login_required
@reauthentication_required
def delete(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        try:
            delete_account(request.user)
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("account_login")
    return TemplateResponse(request, "account/delete.html")


urlpatterns = [
    path("account/", account, name="account"),
    path("account/tokens/new/", new_token, name="new_token"),
    path("account/tokens/<int:token_id>/revoke/", revoke_token, name="revoke_token"),
    path("account/export/", export, name="export_account"),
    path("account/delete/", delete, name="delete_account"),
]
