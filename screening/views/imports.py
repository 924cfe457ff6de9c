import re
from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST

from screening.actions.archives import stand_ins
from screening.actions.importing import imports as actions
from screening.actions.importing import searches
from screening.actions.importing.pubmed import fill_abstracts
from screening.actions.locking import locked
from screening.errors import Refused
from screening.formats import ENCODINGS
from screening.models.imports import Ask, Import, ImportState
from screening.models.projects import Membership, Role
from screening.queries.duplicates.clusters import merged
from screening.queries.full_text.work import worked_on
from screening.queries.importing.imports import abstract_search, can_be_read_again, without_abstract
from screening.views.base import go_back, project_page
from screening.views.editing import EditForm

IMPORTS_A_PAGE = 20
LINES_A_PAGE = 50
DATABASES = ["PubMed", "MEDLINE", "Embase", "CENTRAL", "CINAHL", "PsycInfo", "Scopus", "Web of Science"]


class SourceForm(EditForm, forms.Form):
    source = forms.CharField(required=False)


@project_page(Role.LEAD)
def imports(request: HttpRequest, member: Membership) -> HttpResponse:
    project = member.project
    if request.method == "POST":
        if not (files := request.FILES.getlist("file")):
            raise Refused("Choose a file to import.")
        ask = Ask.ALWAYS if "preview" in request.POST else Ask.IF_EARLIER_WORK
        for file in files:
            actions.start_import(member, file, file.name or "", ask=ask)
        return redirect("imports", project.pk)
    page = _page(request, "page", project.imports.all(), IMPORTS_A_PAGE)
    context = {"imports": page, "databases": DATABASES, "search": abstract_search(project)}
    context |= _encodings(page) | _full_text_work(member)
    context["has_stand_ins"] = stand_ins.members_of(project).exists()
    # Counting reads every citation, which is too much for a page that is refreshing itself.
    if not any(import_.is_under_way for import_ in page):
        context["without_abstract"] = without_abstract(project).count()
    return TemplateResponse(request, "imports/imports.html", context)


@project_page(Role.LEAD)
def report(request: HttpRequest, member: Membership, import_id: int) -> HttpResponse:
    import_ = _find(member, import_id)
    if import_.state == ImportState.NEEDS_MAPPING and not import_.is_under_way:
        return redirect("import_mapping", member.project_id, import_.pk)
    context = {
        "import": import_,
        "databases": DATABASES,
        "skipped": _page(request, "skipped", import_.skipped, LINES_A_PAGE),
        "warnings": _page(request, "warnings", import_.warnings, LINES_A_PAGE),
        "copies": _page(request, "merged", merged(member.project).filter(batch=import_), LINES_A_PAGE),
    }
    return TemplateResponse(
        request, "imports/report.html", context | _encodings([import_]) | _full_text_work(member)
    )


@project_page(Role.LEAD)
@require_POST
def from_pubmed(request: HttpRequest, member: Membership) -> HttpResponse:
    if "pmids" in request.POST:
        actions.fetch_pmids(
            member, re.findall(r"[^\s,;]+", re.sub(r"(?i)pmid:?", " ", request.POST["pmids"]))
        )
    else:
        actions.search_pubmed(member.project, member.user, request.POST.get("query", ""))
    return redirect("imports", member.project_id)


@project_page(Role.LEAD)
@require_POST
def find_abstracts(request: HttpRequest, member: Membership) -> HttpResponseBase:
    fill_abstracts(member)
    return go_back(request, member.project_id)


@project_page(Role.LEAD)
@require_POST
def name_source(request: HttpRequest, member: Membership, import_id: int) -> HttpResponseBase:
    import_ = _find(member, import_id)
    form = SourceForm(request, lambda: {"source": _find(member, import_id).source})
    form.save_or_refuse(locked(member.project), partial(searches.name_source, member, import_))
    messages.success(request, f"Saved the source of {import_}.")
    return go_back(request, member.project_id)


@project_page(Role.LEAD)
@require_POST
def read_again(request: HttpRequest, member: Membership, import_id: int) -> HttpResponse:
    actions.read_again(member, _find(member, import_id), request.POST.get("encoding", ""))
    return redirect("imports", member.project_id)


@project_page(Role.LEAD)
@require_POST
def retry(request: HttpRequest, member: Membership, import_id: int) -> HttpResponseBase:
    actions.retry_fetch(member, _find(member, import_id))
    return go_back(request, member.project_id)


@project_page(Role.LEAD)
@require_POST
def undo(request: HttpRequest, member: Membership, import_id: int) -> HttpResponse:
    actions.undo_import(member, _find(member, import_id))
    return redirect("imports", member.project_id)


def _find(member: Membership, import_id: int) -> Import:
    return get_object_or_404(member.project.imports, pk=import_id)


def _encodings(shown: Iterable[Import]) -> dict[str, Any]:
    finished = (import_ for import_ in shown if import_.state == ImportState.DONE)
    return {"encodings": ENCODINGS, "rereadable": list(filter(can_be_read_again, finished))}


def _full_text_work(member: Membership) -> dict[str, Any]:
    """For each import's id, how many of its citations have some."""
    return {"worked_on": Counter(worked_on(member).values_list("citation__batch", flat=True))}


def _page(request: HttpRequest, parameter: str, items: Any, size: int) -> Any:
    return Paginator(items, size).get_page(request.GET.get(parameter))


_IMPORTS = "projects/<int:project_id>/imports/"

urlpatterns = [
    path(_IMPORTS, imports, name="imports"),
    path(f"{_IMPORTS}pubmed/", from_pubmed, name="import_from_pubmed"),
    path(f"{_IMPORTS}abstracts/", find_abstracts, name="find_abstracts"),
    path(f"{_IMPORTS}<int:import_id>/", report, name="import"),
    path(f"{_IMPORTS}<int:import_id>/source/", name_source, name="name_source"),
    path(f"{_IMPORTS}<int:import_id>/encoding/", read_again, name="read_import_again"),
    path(f"{_IMPORTS}<int:import_id>/retry/", retry, name="retry_import"),
    path(f"{_IMPORTS}<int:import_id>/undo/", undo, name="undo_import"),
]
