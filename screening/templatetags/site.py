"""Tags for the frame around every page."""

from collections.abc import Mapping

from allauth.account.adapter import get_adapter
from django import template
from django.conf import settings
from django.http import QueryDict

from screening.models.accounts import User
from screening.models.projects import Project
from screening.queries.deciding.withheld import withheld_count
from screening.rules import full_text_words

register = template.Library()
register.filter("full_text_wording", full_text_words.wording)
register.simple_tag(withheld_count, name="withheld_from")


@register.simple_tag(takes_context=True)
def page_url(context: template.Context, number: int, parameter: str) -> str:
    """Another page of a list, with the same filters."""
    query = context["request"].GET.copy()
    query[parameter or "page"] = number
    return f"?{query.urlencode()}"


@register.simple_tag(takes_context=True)
def filter_url(context: template.Context, name: str, value: str | None = None) -> str:
    return with_filter(context["request"].GET, name, value)


def with_filter(parameters: QueryDict, name: str, value: str | None = None) -> str:
    """The first page of a list, with one filter set or, given no value, removed."""
    query = parameters.copy()
    query.pop("page", None)
    query.setlist(name, [] if value is None else [value])
    return f"?{query.urlencode()}"


@register.simple_tag
def is_new_install() -> bool:
    return not User.objects.exists()


@register.simple_tag(takes_context=True)
def may_sign_up(context: template.Context) -> bool:
    return get_adapter().is_open_for_signup(context["request"])


@register.simple_tag
def mail_is_set_up() -> bool:
    return settings.MAIL_IS_SET_UP


@register.simple_tag
def has_reasons(project: Project) -> bool:
    return project.reasons.filter(retired=False).exists()


@register.filter
def item(mapping: Mapping, key: object) -> object:
    return mapping.get(key, "")
