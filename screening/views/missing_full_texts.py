"""The page of full texts that are still missing, from which open-access copies are fetched."""

from functools import partial

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST

from screening import access
from screening.actions.full_text import open_access
from screening.actions.full_text.seeking import set_state
from screening.actions.locking import locked
from screening.actions.team.projects import change_settings
from screening.errors import Refused
from screening.models.full_texts import FullTextState
from screening.models.pdf_drops import DroppedState
from screening.models.projects import Membership, Project, Role
from screening.queries.full_text import drops, missing
from screening.queries.full_text.reading import files_by_citation
from screening.views.base import go_back, project_page
from screening.views.editing import EditForm, values_of

PAGE_SIZE = 25


class ProxyForm(EditForm, forms.Form):
    library_proxy = forms.CharField(
        required=False, validators=Project._meta.get_field("library_proxy").validators
    )


@project_page()
def missing_full_texts(request: HttpRequest, member: Membership) -> HttpResponseBase:
    project = member.project
    page = Paginator(missing.missing(project), PAGE_SIZE).get_page(request.GET.get("page"))
    given_up = Paginator(missing.missing(project, not_retrieved=True), PAGE_SIZE)
    other_versions = Paginator(missing.not_as_published(project), PAGE_SIZE)
    files = files_by_citation([full_text.pk for full_text in page])
    context = {
        "page": page,
        "rows": [(each, missing.library_url(project, each.citation), files[each.pk]) for each in page],
        "to_check": drops.counts(project)[DroppedState.DOUBTFUL],
        "given_up": given_up.get_page(request.GET.get("given_up")),
        "other_versions": other_versions.get_page(request.GET.get("versions")),
        "search": missing.search(project),
        "to_look_up": missing.to_look_up(project).count(),
        "asks_unpaywall": bool(settings.UNPAYWALL_EMAIL),
        "site_proxy": settings.LIBRARY_PROXY,
    }
    return TemplateResponse(request, "full_texts/missing.html", context)


@project_page()
@require_POST
def mark(request: HttpRequest, member: Membership, full_text_id: int) -> HttpResponseBase:
    citation = access.full_text(member, full_text_id).citation
    if "again" in request.POST:
        set_state(member, citation, FullTextState.TO_ASSESS)
    else:
        with locked(member.project):
            if access.full_text(member, full_text_id).article_id:
                raise Refused(f"“{citation}” has a PDF now, so it was not marked.")
            set_state(member, citation, FullTextState.NOT_RETRIEVED)
        messages.success(request, "Marked as not retrieved. You can undo this at the bottom of this page.")
    return go_back(request, member.project_id)


@project_page(Role.LEAD)
@require_POST
def fetch_copies(request: HttpRequest, member: Membership) -> HttpResponseBase:
    (open_access.cancel if "cancel" in request.POST else open_access.fetch_copies)(member)
    return redirect("missing_full_texts", member.project_id)


@project_page(Role.LEAD)
@require_POST
def library_proxy(request: HttpRequest, member: Membership) -> HttpResponseBase:
    form = ProxyForm(request, values_of(Project.objects.filter(pk=member.project_id), "library_proxy"))
    form.save_or_refuse(locked(member.project), partial(change_settings, member))
    messages.success(request, "Saved the library proxy.")
    return redirect("missing_full_texts", member.project_id)


_MISSING = "projects/<int:project_id>/full-texts/missing"
urlpatterns = [
    path(f"{_MISSING}/", missing_full_texts, name="missing_full_texts"),
    path(f"{_MISSING}/<int:full_text_id>/", mark, name="mark_missing_full_text"),
    path(f"{_MISSING}/fetch/", fetch_copies, name="fetch_copies"),
    path(f"{_MISSING}/proxy/", library_proxy, name="library_proxy"),
]
