from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_POST

from screening.actions.importing.imports import MAX_QUERY_LENGTH
from screening.actions.locking import locked
from screening.actions.updates import new_searches, saved_search
from screening.actions.updates.earlier_reviews import start_from
from screening.models.imports import ImportState
from screening.models.projects import Membership, Role
from screening.models.searches import MAX_SOURCE_LENGTH
from screening.models.updates import SavedSearch
from screening.queries.finishing.machine import is_working
from screening.queries.updates.new_searches import marks, update_summary
from screening.views.base import project_page, valid
from screening.views.editing import EditForm

MARKS_A_PAGE = 50


class UploadForm(forms.Form):
    file = forms.FileField(label="The search's export")
    source = forms.CharField(label="Source database", max_length=MAX_SOURCE_LENGTH, required=False)


class SearchForm(EditForm, forms.Form):
    query = forms.CharField(
        label="PubMed query", max_length=MAX_QUERY_LENGTH, widget=forms.Textarea({"rows": 3})
    )
    every_days = forms.IntegerField(
        label="Days between searches", min_value=1, max_value=saved_search.MAX_INTERVAL_DAYS, initial=30
    )


class ProjectsField(forms.ModelMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, lead: Any) -> str:
        return str(lead.project)


class NewReviewForm(forms.Form):
    name = forms.CharField(label="Name of the new project", max_length=200)
    others = ProjectsField(Membership.objects.none(), label="Also start from", required=False)

    def __init__(self, lead: Membership, data: Any = None) -> None:
        super().__init__(data, initial={"name": f"{lead.project.name[:180]}: {timezone.now():%Y} update"})
        led = lead.user.memberships.active().filter(role=Role.LEAD, project__citation_count__gt=0)
        if others := led.exclude(pk=lead.pk).select_related("project").order_by("-pk"):
            self.fields["others"].queryset = others  # type: ignore[attr-defined]
        else:
            del self.fields["others"]


@project_page(Role.LEAD)
def update(request: HttpRequest, member: Membership) -> HttpResponse:
    project = member.project
    saved = SavedSearch.objects.filter(project=project)
    search_form = SearchForm(request, lambda: saved.values("query", "every_days").first() or {})
    if search_form.saved(locked(project), partial(saved_search.save_search, member)):
        return redirect("update", project.pk)
    search = saved.first()
    summary = update_summary(project)
    context = {
        "summary": summary,
        "working": summary.working or is_working(project) or (search and search.is_running),
        "stopped_import": project.imports.filter(
            pk__in=project.imports.values("pk")[:1], state__in=[ImportState.FAILED, ImportState.NEEDS_MAPPING]
        ).first(),
        "marks": Paginator(marks(project), MARKS_A_PAGE).get_page(request.GET.get("page")),
        "search": search,
        "search_form": search_form,
        "upload_form": UploadForm(),
        "review_form": NewReviewForm(member),
    }
    return TemplateResponse(request, "updates/update.html", context)


@project_page(Role.LEAD)
@require_POST
def upload(request: HttpRequest, member: Membership) -> HttpResponse:
    sent = valid(UploadForm(request.POST, request.FILES))
    new_searches.import_update(member, sent["file"], sent["file"].name, sent["source"])
    return redirect("update", member.project_id)


@project_page(Role.LEAD)
@require_POST
def committee(request: HttpRequest, member: Membership) -> HttpResponse:
    new_searches.ask_committee(member)
    return redirect("update", member.project_id)


@project_page(Role.LEAD)
@require_POST
def run_search(request: HttpRequest, member: Membership) -> HttpResponse:
    saved_search.run_now(member)
    return redirect("update", member.project_id)


@project_page(Role.LEAD)
@require_POST
def forget_search(request: HttpRequest, member: Membership) -> HttpResponse:
    saved_search.forget_search(member)
    return redirect("update", member.project_id)


@project_page(Role.LEAD)
@require_POST
def new_review(request: HttpRequest, member: Membership) -> HttpResponse:
    sent = valid(NewReviewForm(member, request.POST))
    lead = start_from([member, *sent.get("others", [])], sent["name"])
    messages.success(request, "This is the new project. Import the new search here, and invite your team.")
    return redirect("update", lead.project_id)


urlpatterns = [
    path("projects/<int:project_id>/update/", update, name="update"),
    path("projects/<int:project_id>/update/import/", upload, name="import_update"),
    path("projects/<int:project_id>/update/committee/", committee, name="ask_committee"),
    path("projects/<int:project_id>/update/search/run/", run_search, name="run_saved_search"),
    path("projects/<int:project_id>/update/search/stop/", forget_search, name="stop_saved_search"),
    path("projects/<int:project_id>/update/new-project/", new_review, name="start_from_earlier"),
]
