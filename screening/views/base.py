"""What the pages share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponseBase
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
    that the user came from, and so is the news that what they acted on has gone.
    """

    def decorate(view: Page) -> Page:
        @wraps(view)
        def page(request: HttpRequest, project_id: int, **arguments: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                return redirect_to_login(_form_page(request) or request.get_full_path())
            member = access.membership(request.user, project_id, role)
            try:
                response = view(request, member, **arguments)
            except Refused as refusal:
                messages.error(request, str(refusal))
                return go_back(request, project_id)
            except Http404:
                if urlsplit(_form_page(request)).path not in ("", request.path):
                    messages.error(request, "That has been removed or done already, so nothing was changed.")
                    return go_back(request, project_id)
                response = TemplateResponse(request, "gone.html", status=404)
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
    return redirect(page) if (page := _form_page(request)) else redirect("project", project_id)


def _form_page(request: HttpRequest) -> str:
    """The address of the page whose form sent this request, if it is known."""
    referrer = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(referrer, request.get_host())
    return referrer if request.method == "POST" and is_ours else ""


@contextmanager
def refusal_shown_on(form: forms.BaseForm) -> Iterator[None]:
    """Turns a refusal into an error of the form, which then comes back as it was filled in."""
    try:
        yield
    except Refused as refusal:
        form.add_error(None, str(refusal))


def valid(form: forms.BaseForm) -> dict[str, Any]:
    """The values of a form that has no page of its own to show its errors on."""
    for field in form:
        if field.errors:
            raise Refused(f"{field.label}: {field.errors[0]}")
    return form.cleaned_data
