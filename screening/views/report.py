import re
from functools import partial
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path, reverse

from screening.actions.finishing.report import BY_REASON, MAX_REASON_LENGTH, MAX_REPORTS, fill_in
from screening.actions.locking import locked
from screening.models.projects import Membership, Project, Role
from screening.queries.finishing import report as queries
from screening.queries.finishing.methods import methods
from screening.queries.finishing.report import BoxRecords, full_text
from screening.queries.finishing.submission.searches import is_complete
from screening.queries.lookups.retractions import retracted_in_review
from screening.rules.consensus import Status
from screening.rules.figures.flow_diagram import draw_flow
from screening.rules.prisma import Flow, Place, Tally
from screening.rules.prisma_boxes import OTHER
from screening.rules.wording import counted
from screening.views.base import project_page
from screening.views.citations import PAGE_SIZE
from screening.views.editing import EditForm

_COLUMNS = {"": "From databases and registers", OTHER: "From other methods"}
_MENDED_ON = {
    Place.IMPORTS: ("imports", ""),
    Place.SEARCHES: ("imports", "#search-log"),
    Place.DUPLICATES: ("duplicates", ""),
    Place.UNSCREENED: ("citations", "?status=unscreened"),
    Place.SECOND_LOOK: ("second_look", ""),
    Place.MACHINE: ("machine", ""),
    Place.UPDATE: ("update", ""),
    Place.FULL_TEXTS: ("full_texts", ""),
    Place.FULL_TEXT_CONFLICTS: ("full_text_conflicts", ""),
    Place.STUDIES: ("studies", "?show=suggested"),
    Place.TYPED_COUNTS: ("report", "#typed-counts"),
}
_UNSETTLED_ON = {
    Status.CONFLICT: ("conflicts", ""),
    Status.MAYBE: ("maybes", ""),
    Status.AWAITING_VOTE: ("citations", "?status=awaiting_vote"),
}
_REASON_AND_COUNT = re.compile(r"(.*\S)\s*[:=\t]\s*(\d{1,6}|\d{1,3},\d{3})")


def _count(label: str, help_text: str = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=0, max_value=MAX_REPORTS, required=False, help_text=help_text
    )


class ReasonsField(forms.CharField):
    def __init__(self, label: str) -> None:
        hint = "One reason a line, such as “Wrong population: 12”."
        super().__init__(label=label, required=False, widget=forms.Textarea({"rows": 3}), help_text=hint)

    def clean(self, value: Any) -> list[Tally]:
        tallies = []
        for line in filter(None, map(str.strip, super().clean(value).splitlines())):
            if len(line) > MAX_REASON_LENGTH or not (parts := _REASON_AND_COUNT.fullmatch(line)):
                raise forms.ValidationError(f"“{line[:60]}” is not a short reason, a colon and a number.")
            tallies.append(Tally(name=parts[1], count=int(parts[2].replace(",", ""))))
        return tallies


class FullTextForm(EditForm, forms.Form):
    not_retrieved = _count("Reports not retrieved")
    assessed = _count("Reports assessed for eligibility")
    excluded = ReasonsField("Reports excluded, by reason")
    other_not_retrieved = _count("Reports not retrieved")
    other_assessed = _count("Reports assessed for eligibility")
    other_excluded = ReasonsField("Reports excluded, by reason")
    reports_included = _count("Reports included")
    studies_included = _count("Studies included", "One study can have several reports.")
    earlier_studies = _count("Studies in the previous version")
    earlier_reports = _count("Reports of those studies")


class Group(NamedTuple):
    legend: str
    hint: str
    fields: list[forms.BoundField]


def _filled_in(project: Project) -> dict[str, Any]:
    values = forms.model_to_dict(full_text(project))
    for name in BY_REASON:
        values[name] = "\n".join(f"{tally['name']}: {tally['count']}" for tally in values[name])
    return values


def _full_text_groups(form: FullTextForm, flow: Flow) -> list[Group]:
    new = "new " * flow.has_previous_version
    groups = [
        Group(
            legend,
            f"{counted(column.sought, f'{new}report')} to account for.",
            [form[prefix + name] for name in ("not_retrieved", "assessed", "excluded")],
        )
        for (prefix, legend), column in zip(_COLUMNS.items(), flow.columns, strict=False)
    ]
    hint = "Leave out the previous version's. A new report of a study that it had is not a new study."
    included = [form["reports_included"], form["studies_included"]]
    return [*groups, Group("Newly included", hint, included) if new else Group("Included", "", included)]


def _previous_group(form: FullTextForm, flow: Flow) -> Group:
    if not flow.is_update:
        hint = "Only for an update of a review that is not in Winnow."
    elif None in (flow.earlier_studies, flow.earlier_reports):
        hint = "Winnow has no record of these. Take them from the published review."
    else:
        hint = "Leave these empty to use what Winnow recorded when this update began."
    return Group("Previous version", hint, [form["earlier_studies"], form["earlier_reports"]])


def _records_url(project: Project, key: str) -> str:
    return reverse("report_records", args=[project.pk], query={"box": key})


def _mending_url(project: Project, place: Place) -> str:
    if place == Place.UNSETTLED:
        pool = project.citations.in_pool()
        statuses = (status for status in _UNSETTLED_ON if pool.filter(status=status).exists())
        name, rest = _UNSETTLED_ON[next(statuses, Status.AWAITING_VOTE)]
    else:
        name, rest = _MENDED_ON[place]
    return reverse(name, args=[project.pk]) + rest


@project_page(Role.LEAD)
def report(request: HttpRequest, member: Membership) -> HttpResponse:
    project = member.project
    form = FullTextForm(request, partial(_filled_in, project))
    if form.saved(locked(project), partial(fill_in, member)):
        return redirect("report", project.pk)
    found = queries.report(member)
    flow, groups = found.flow, _full_text_groups(form, found.flow)
    context = {
        "form": form,
        "groups": groups,
        "previous": _previous_group(form, flow),
        "has_typed": any(field.initial not in (None, "") for group in groups for field in group.fields),
        "flow": flow,
        "open_points": [(point.text, _mending_url(project, point.place)) for point in flow.open_points],
        "diagram": draw_flow(flow, partial(_records_url, project)),
        "retracted": retracted_in_review(member),
        "numbers": found.numbers,
        "methods": methods(member, found),
        "incomplete_searches": sum(not is_complete(each.search) for each in found.identification.searches),
    }
    return TemplateResponse(request, "report/report.html", context)


@project_page(Role.LEAD)
def records(request: HttpRequest, member: Membership) -> HttpResponse:
    found = queries.report(member)
    try:
        number = found.number(request.GET.get("box", "identified"))
    except Http404:
        messages.info(request, "The diagram no longer has that number.")
        return redirect("report", member.project_id)
    listed = BoxRecords(member, number.box)
    pages = Paginator(listed, PAGE_SIZE)  # type: ignore[arg-type,var-annotated]
    context = {"number": number, "withheld": listed.withheld, "page": pages.get_page(request.GET.get("page"))}
    return TemplateResponse(request, "report/records.html", context)


urlpatterns = [
    path("projects/<int:project_id>/report/", report, name="report"),
    path("projects/<int:project_id>/report/records/", records, name="report_records"),
]
