from django.contrib import admin
from django.urls import URLPattern, include, path

from screening.accounts import single_sign_on
from screening.accounts.addresses import change_address
from screening.discovery import modules_of


def routes_of(package: str) -> list[URLPattern]:
    return [route for module in modules_of(package) for route in getattr(module, "urlpatterns", [])]


handler400 = "screening.config.request_limits.bad_request"

urlpatterns = [
    path("api/v1/", include((routes_of("screening.api"), "api"))),
    *routes_of("screening.views"),
    path(
        "accounts/",
        include(
            [path("email/", change_address), *single_sign_on.urlpatterns, path("", include("allauth.urls"))]
        ),
    ),
    path("admin/", admin.site.urls),
]
