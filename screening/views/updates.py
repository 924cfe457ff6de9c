from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.utils import timezone
from django.utils.formats import date_format
from django.views.decorators.http import require_POST

from screening.actions.importing.imports import MAX_QUERY_LENGTH
from screening.actions.locking import locked
from screening.actions.updates import new_searches, rounds, saved_search
from screening.actions.updates.earlier_reviews import start_from
from screening.errors import Refused
from screening.models.imports import ImportState
from screening.models.projects import Membership, Project, Role
from screening.models.searches import MAX_COUNT, MAX_SOURCE_LENGTH
from screening.models.updates import Outcome, SavedSearch
from screening.queries.finishing.identification import current_round
from screening.queries.finishing.machine import is_working
from screening.queries.finishing.report import full_text
from screening.queries.finishing.unstarted_update import late_imports
from screening.queries.updates.new_searches import marks, update_summary
from screening.queries.updates.rounds import Version, likely_of_update, totals_before, version
from screening.rules.wording import counted
from screening.views.base import project_page, valid
from screening.views.editing import EditForm

MARKS_A_PAGE = 50


class UploadForm(forms.Form):
    file = forms.FileField(label="The search's export")
    source = forms.CharField(
        label="Source",
        max_length=MAX_SOURCE_LENGTH,
        required=False,
        help_text="Leave it empty, and Winnow proposes one.",
    )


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


def _assessed_where(version: Version) -> forms.Field:
    count = counted(len(version.untouched), "relevant citation")
    return forms.TypedChoiceField(
        label=f"The full texts of the {count}",
        choices=[("elsewhere", "Were assessed outside Winnow"), ("here", "Are still to be assessed here")],
        coerce=lambda where: where == "elsewhere",
        empty_value=None,
        required=False,
        initial="here" if version.is_stage_used else "elsewhere",
        widget=forms.RadioSelect,
    )


class ImportsField(forms.ModelMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, import_: Any) -> str:
        return f"{import_}, imported on {date_format(timezone.localdate(import_.created_at), 'j M Y')}"


class StartForm(forms.Form):
    after = forms.IntegerField(widget=forms.HiddenInput)  # the round that the page showed
    imports = ImportsField(None, label="Imports that belong to the update already", required=False)
    assessed_elsewhere = forms.Field()
    previous_studies = forms.IntegerField(
        label="If outside Winnow: studies included", min_value=0, max_value=MAX_COUNT, required=False
    )
    previous_reports = forms.IntegerField(
        label="And reports of those studies", min_value=0, max_value=MAX_COUNT, required=False
    )

    def __init__(self, project: Project, version: Version, data: Any = None) -> None:
        late = late_imports(project)
        initial = {"previous_studies": version.typed.studies, "previous_reports": version.typed.reports}
        proposed = {"after": current_round(project).number, "imports": likely_of_update(project)}
        super().__init__(data, initial=initial | proposed)
        offered = project.imports.filter(pk__in=[each.pk for each in late]).order_by("pk")
        self.fields["imports"].queryset = offered  # type: ignore[attr-defined]
        self.fields["assessed_elsewhere"] = _assessed_where(version)
        unasked = [] if version.untouched else ["assessed_elsewhere", "previous_studies", "previous_reports"]
        for name in unasked + ([] if late else ["imports"]):
            del self.fields[name]


class NewReviewForm(forms.Form):
    name = forms.CharField(label="Name of the new project", max_length=200)
    others = ProjectsField(Membership.objects.none(), label="Also start from", required=False)

    def __init__(self, lead: Membership, version: Version, data: Any = None) -> None:
        super().__init__(
            data, auto_id="new-%s", initial={"name": f"{lead.project.name[:180]}: {timezone.now():%Y} update"}
        )
        led = lead.user.memberships.active().filter(role=Role.LEAD, project__citation_count__gt=0)
        if others := led.exclude(pk=lead.pk).select_related("project").order_by("-pk"):
            self.fields["others"].queryset = others  # type: ignore[attr-defined]
        else:
            del self.fields["others"]
        if version.untouched:
            self.fields["assessed_elsewhere"] = _assessed_where(version)


@project_page(Role.LEAD)
def update(request: HttpRequest, member: Membership) -> HttpResponse:
    project = member.project
    saved = SavedSearch.objects.filter(project=project)
    search_form = SearchForm(request, lambda: saved.values("query", "every_days").first() or {})
    if search_form.saved(locked(project), partial(saved_search.save_search, member)):
        return redirect("update", project.pk)
    search = saved.first()
    summary = update_summary(project)
    round_, now, likely = current_round(project), version(project), likely_of_update(project)
    proposed = version(project, without=[each.pk for each in likely]) if likely else now
    undecided = proposed.count(Outcome.UNDECIDED) + proposed.count(Outcome.UNASSESSED)
    context = {
        "round": round_,
        "can_take_back": not rounds.why_it_stays(round_),
        "has_searches": rounds.has_searches(round_),
        "previous": totals_before(round_, full_text(project)),
        "version": proposed,
        "left_open": undecided - len(proposed.untouched),
        "start_form": StartForm(project, proposed),
        "summary": summary,
        "working": summary.working or is_working(project) or (search and search.is_running),
        "stopped_import": project.imports.filter(
            pk__in=project.imports.values("pk")[:1], state__in=[ImportState.FAILED, ImportState.NEEDS_MAPPING]
        ).first(),
        "marks": Paginator(marks(project), MARKS_A_PAGE).get_page(request.GET.get("page")),
        "search": search,
        "search_form": search_form,
        "upload_form": UploadForm(),
        "review_form": NewReviewForm(member, now),
    }
    return TemplateResponse(request, "updates/update.html", context)


@project_page(Role.LEAD)
@require_POST
def start(request: HttpRequest, member: Membership) -> HttpResponse:
    with locked(member.project) as project:
        if request.POST.get("after") != str(current_round(project).number):
            raise Refused("An update has just been started or undone. Please look again.")
        proposed = version(project, without=[each.pk for each in likely_of_update(project)])
        sent = valid(StartForm(project, proposed, request.POST))
        del sent["after"]
        rounds.start_update(member, **sent)
    return redirect("update", member.project_id)


@project_page(Role.LEAD)
@require_POST
def take_back(request: HttpRequest, member: Membership, number: int) -> HttpResponse:
    rounds.take_back(member, get_object_or_404(member.project.rounds, number=number))
    messages.success(request, "The update was undone.")
    return redirect("update", member.project_id)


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
    sent = valid(NewReviewForm(member, version(member.project), request.POST))
    lead = start_from([member, *sent.get("others", [])], sent["name"], sent.get("assessed_elsewhere"))
    messages.success(request, "This is the new project. Import the new search here, and invite your team.")
    return redirect("update", lead.project_id)


urlpatterns = [
    path("projects/<int:project_id>/update/", update, name="update"),
    path("projects/<int:project_id>/update/start/", start, name="start_update"),
    path("projects/<int:project_id>/update/<int:number>/take-back/", take_back, name="take_back_update"),
    path("projects/<int:project_id>/update/import/", upload, name="import_update"),
    path("projects/<int:project_id>/update/committee/", committee, name="ask_committee"),
    path("projects/<int:project_id>/update/search/run/", run_search, name="run_saved_search"),
    path("projects/<int:project_id>/update/search/stop/", forget_search, name="stop_saved_search"),
    path("projects/<int:project_id>/update/new-project/", new_review, name="start_from_earlier"),
]
