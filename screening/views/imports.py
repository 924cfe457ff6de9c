import re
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
from screening.actions.importing import placing, searches
from screening.actions.locking import locked
from screening.actions.lookups.records import fill_abstracts
from screening.errors import Refused
from screening.formats import ENCODINGS
from screening.models.imports import Ask, Import, ImportState
from screening.models.lookups import LookupKind
from screening.models.projects import Membership, Project, Role
from screening.queries.duplicates.clusters import merged
from screening.queries.full_text.work import worked_on
from screening.queries.importing.imports import can_be_read_again
from screening.queries.importing.search_log import replacements
from screening.queries.lookups import wanted
from screening.queries.updates.search_log import by_round, entries
from screening.views.base import go_back, project_page, valid
from screening.views.editing import EditForm

LINES_A_PAGE = 50


class SourceForm(EditForm, forms.Form):
    source = forms.CharField(required=False)


class PlaceForm(forms.Form):
    search: forms.Field = forms.ModelChoiceField(None, required=False)
    replaces: forms.Field = forms.ModelChoiceField(None, required=False)

    def __init__(self, project: Project, data: Any) -> None:
        super().__init__(data)
        self.fields["search"].queryset = project.searches.all()  # type: ignore[attr-defined]
        self.fields["replaces"].queryset = project.imports.all()  # type: ignore[attr-defined]


class MoveForm(forms.Form):
    place = forms.ChoiceField(label="This import is")

    def __init__(self, lead: Membership, import_: Import, data: Any = None) -> None:
        super().__init__(data, initial={"place": f"search-{import_.search_id}"})
        self.places: dict[str, dict[str, Any]] = {"own": {}}
        parts, replacing = [], []
        found = [entry for entry in entries(lead, counted=False) if entry.is_reported]
        has_rounds = lead.project.rounds.count() > 1
        for entry in found:
            name = f"{entry.search}, {str(entry.search.round).lower()}" if has_rounds else str(entry.search)
            self.places[key := f"search-{entry.search.pk}"] = {"search": entry.search}
            parts.append((key, f"A part of {name}" + "".join(f" ({each})" for each in entry.counting[:1])))
            for other in entry.counting:
                if other != import_:
                    self.places[key := f"import-{other.pk}"] = {"replaces": other}
                    replacing.append((key, f"A replacement of {other} ({name})"))
        self.fields["place"].choices = [("own", "A separate search"), *parts, *replacing]  # type: ignore[attr-defined]


@project_page(Role.LEAD)
def imports(request: HttpRequest, member: Membership) -> HttpResponse:
    project = member.project
    if request.method == "POST":
        _upload(request, member)
        return redirect("imports", project.pk)
    all_ = list(project.imports.all())
    stopped = [each for each in all_ if _has_stopped(each, all_)]
    working = [each for each in reversed(all_) if each.is_under_way and each not in stopped]
    latest = next((each for each in all_ if each.state == ImportState.DONE and each.search_id), None)
    # Counting reads every citation, which is too much for a page that is refreshing itself.
    rounds = by_round(member, entries(member, counted=not working))
    context = {
        "stopped": stopped,
        "working": working,
        "under_way": any(each.is_under_way for each in all_),
        "undone": [each for each in all_ if each.state == ImportState.UNDONE and each.finished_at],
        "latest": latest,
        "took_place": latest and latest.pk in replacements(project).values(),
        "rounds": rounds,
        "has_log": any(log.entries or log.inherited for log in rounds),
        "has_removed": any(log.totals["removed"] for log in rounds),
        "search": wanted.latest(project, LookupKind.ABSTRACTS),
        "has_stand_ins": stand_ins.members_of(project).exists(),
    }
    if not context["under_way"]:
        context["without_abstract"] = wanted.without_abstract(project).count()
    return TemplateResponse(request, "imports/imports.html", context)


def _upload(request: HttpRequest, lead: Membership) -> None:
    if not (files := request.FILES.getlist("file")):
        raise Refused("Choose a file to import.")
    ask = Ask.ALWAYS if "preview" in request.POST else Ask.IF_EARLIER_WORK
    place = valid(PlaceForm(lead.project, request.POST))
    for file in files:
        import_ = actions.start_import(lead, file, file.name or "", ask=ask, **place)
        if "parts" in request.POST:
            place["search"] = import_.search


def _has_stopped(import_: Import, others: list[Import]) -> bool:
    """Whether it waits for the lead. A failure does so until it is dismissed, or tried again."""
    if import_.state == ImportState.FAILED:
        return not any(each.pk > import_.pk and _is_retry(each, import_) for each in others)
    if import_.state == ImportState.NEEDS_MAPPING:
        return not import_.is_under_way
    return import_.state == ImportState.FETCHING and bool(import_.error)


def _is_retry(later: Import, failed: Import) -> bool:
    is_alike = (later.file_name, later.query, later.digest) == (failed.file_name, failed.query, failed.digest)
    return is_alike and later.search_id == failed.search_id


@project_page(Role.LEAD)
def report(request: HttpRequest, member: Membership, import_id: int) -> HttpResponse:
    import_ = _find(member, import_id)
    if import_.state == ImportState.NEEDS_MAPPING and not import_.is_under_way:
        return redirect("import_mapping", member.project_id, import_.pk)
    replaced = replacements(member.project)
    context = {
        "import": import_,
        "took_place": import_.pk in replaced.values(),
        "replacement": member.project.imports.filter(pk=replaced.get(import_.pk, 0)).first(),
        "move_form": MoveForm(member, import_),
        "skipped": _page(request, "skipped", import_.skipped, LINES_A_PAGE),
        "warnings": _page(request, "warnings", import_.warnings, LINES_A_PAGE),
        "copies": _page(request, "merged", merged(member.project).filter(batch=import_), LINES_A_PAGE),
        "encodings": ENCODINGS,
        "is_rereadable": import_.state == ImportState.DONE and can_be_read_again(import_),
        "worked_on": worked_on(member).filter(citation__batch=import_).count(),
    }
    return TemplateResponse(request, "imports/report.html", context)


@project_page(Role.LEAD)
@require_POST
def move(request: HttpRequest, member: Membership, import_id: int) -> HttpResponse:
    import_ = _find(member, import_id)
    form = MoveForm(member, import_, request.POST)
    if not form.is_valid():
        raise Refused("The search log has just changed. Please choose again.")
    placing.move_import(member, import_, **form.places[form.cleaned_data["place"]])
    messages.success(request, f"Moved {import_}.")
    return redirect("imports", member.project_id)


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
    fill_abstracts(member, openalex="openalex" in request.POST)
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
    return redirect("import", member.project_id, import_id)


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


def _page(request: HttpRequest, parameter: str, items: Any, size: int) -> Any:
    return Paginator(items, size).get_page(request.GET.get(parameter))


_IMPORTS = "projects/<int:project_id>/imports/"

urlpatterns = [
    path(_IMPORTS, imports, name="imports"),
    path(f"{_IMPORTS}pubmed/", from_pubmed, name="import_from_pubmed"),
    path(f"{_IMPORTS}abstracts/", find_abstracts, name="find_abstracts"),
    path(f"{_IMPORTS}<int:import_id>/", report, name="import"),
    path(f"{_IMPORTS}<int:import_id>/source/", name_source, name="name_source"),
    path(f"{_IMPORTS}<int:import_id>/move/", move, name="move_import"),
    path(f"{_IMPORTS}<int:import_id>/encoding/", read_again, name="read_import_again"),
    path(f"{_IMPORTS}<int:import_id>/retry/", retry, name="retry_import"),
    path(f"{_IMPORTS}<int:import_id>/undo/", undo, name="undo_import"),
]
