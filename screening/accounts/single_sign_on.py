"""django-allauth's OpenID Connect pages, which do not expect the provider's discovery to fail."""

import logging
from collections.abc import Callable

from allauth.socialaccount.providers.openid_connect import views
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from requests import RequestException

logger = logging.getLogger(__name__)

Page = Callable[[HttpRequest, str], HttpResponse]


def _explained(view: Page) -> Page:
    def page(request: HttpRequest, provider_id: str) -> HttpResponse:
        try:
            return view(request, provider_id)
        except (RequestException, KeyError, AttributeError):  # the last two: JSON of another kind
            logger.exception("The provider at WINNOW_OIDC_URL cannot be used")
            messages.error(
                request,
                "The sign-in service cannot be reached, or did not answer as one. "
                "Try again later, or ask this site's admin to check its address.",
            )
            return redirect("account" if request.user.is_authenticated else "account_login")

    return page


urlpatterns = [
    path("oidc/<provider_id>/login/", _explained(views.login)),
    path("oidc/<provider_id>/login/callback/", _explained(views.callback)),
]
