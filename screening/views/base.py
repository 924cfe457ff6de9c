"""What the pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.http import url_has_allowed_host_and_scheme

from screening import access
from screening.errors import Refused
from screening.models.accounts import User
from screening.models.projects import Role

Page = Callable[..., HttpResponseBase]


class SignedInRequest(HttpRequest):
    user: User


def project_page(role: Role = Role.REVIEWER) -> Callable[[Page], Page]:
    """Give a view the caller's membership in place of the project's id.

    Its template gets `member` and `project`. A refusal that it does not catch is shown on the page
    that the user came from.
    """

    def decorate(view: Page) -> Page:
        @login_required
        @wraps(view)
        def page(request: HttpRequest, project_id: int, **arguments: Any) -> HttpResponseBase:
            member = access.membership(request.user, project_id, role)
            try:
                response = view(request, member, **arguments)
            except Refused as refusal:
                messages.error(request, str(refusal))
                return go_back(request, project_id)
            if isinstance(response, TemplateResponse):
                response.context_data = {
                    "member": member,
                    "project": member.project,
                    **(response.context_data or {}),
                }
            return response

        return page

    return decorate


def go_back(request: HttpRequest, project_id: int) -> HttpResponseBase:
    referrer = request.headers.get("Referer", "")
    if request.method == "POST" and url_has_allowed_host_and_scheme(referrer, request.get_host()):
        return redirect(referrer)
    return redirect("project", project_id)


def valid(form: forms.BaseForm) -> dict[str, Any]:
    """The values of a form that has no page of its own to show its errors on."""
    for field in form:
        if field.errors:
            raise Refused(f"{field.label}: {field.errors[0]}")
    return form.cleaned_data
