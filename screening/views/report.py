import re
from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path

from screening.actions.finishing.report import MAX_REASON_LENGTH, MAX_REPORTS, fill_in
from screening.actions.locking import locked
from screening.models.projects import Membership, Project, Role
from screening.queries.finishing.methods import methods_paragraph
from screening.queries.finishing.report import flow, full_text
from screening.queries.full_text.suggested_links import open_among_included
from screening.rules.figures.flow_diagram import draw_flow, steps
from screening.rules.prisma import Tally
from screening.views.base import project_page
from screening.views.editing import EditForm

ALWAYS_TYPED = "earlier_studies"
_REASON_AND_COUNT = re.compile(r"(.*\S)\s*[:=\t]\s*(\d{1,6}|\d{1,3},\d{3})")


def _count(label: str, help_text: str = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=0, max_value=MAX_REPORTS, required=False, help_text=help_text
    )


class FullTextForm(EditForm, forms.Form):
    not_retrieved = _count("Reports not retrieved")
    assessed = _count("Reports assessed for eligibility")
    excluded = forms.CharField(
        label="Reports excluded, by reason",
        required=False,
        widget=forms.Textarea({"rows": 4}),
        help_text="One reason a line, such as “Wrong population: 12”.",
    )
    reports_included = _count("Reports included")
    studies_included = _count("Studies included", "One study can have several reports.")
    earlier_studies = _count("Studies in the previous version", "Only for an update of an earlier review.")

    def clean_excluded(self) -> list[Tally]:
        tallies = []
        for line in filter(None, map(str.strip, self.cleaned_data["excluded"].splitlines())):
            if len(line) > MAX_REASON_LENGTH or not (parts := _REASON_AND_COUNT.fullmatch(line)):
                raise forms.ValidationError(f"“{line[:60]}” is not a short reason, a colon and a number.")
            tallies.append(Tally(name=parts[1], count=int(parts[2].replace(",", ""))))
        return tallies


def _filled_in(project: Project) -> dict[str, Any]:
    filled = full_text(project)
    reasons = "\n".join(f"{tally['name']}: {tally['count']}" for tally in filled.excluded)
    return forms.model_to_dict(filled) | {"excluded": reasons}


@project_page(Role.LEAD)
def report(request: HttpRequest, member: Membership) -> HttpResponse:
    form = FullTextForm(request, partial(_filled_in, member.project))
    if form.saved(locked(member.project), partial(fill_in, member)):
        return redirect("report", member.project_id)
    counts = flow(member)
    context = {
        "form": form,
        "has_typed": any(
            form.initial[name] not in (None, "") for name in form.fields if name != ALWAYS_TYPED
        ),
        "open_links": open_among_included(member) if counts.from_decisions else 0,
        "flow": counts,
        "diagram": draw_flow(counts),
        "items": [item for step in steps(counts) for item in step.main + step.side],
        "methods": methods_paragraph(member),
    }
    return TemplateResponse(request, "report/report.html", context)


urlpatterns = [path("projects/<int:project_id>/report/", report, name="report")]
