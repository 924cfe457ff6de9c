"""Ruling on one citation at a time, with its votes side by side."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path, reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from screening import access
from screening.errors import Refused
from screening.models.citations import Citation
from screening.models.full_texts import FullTextDecision
from screening.models.notes import MAX_NOTE_LENGTH
from screening.models.projects import ExclusionReason, Membership, Role
from screening.queries.deciding.cases import Case, cases
from screening.queries.deciding.conflicts import ConflictList, conflict_list
from screening.queries.full_text.work import worked_on
from screening.queries.ranking.terms import learning_terms
from screening.rules.consensus import Label
from screening.stages import ABSTRACTS, FULL_TEXTS, Stage
from screening.views.base import project_page, valid
from screening.views.rulings import rule_as_seen, standing_ruling
from screening.views.stages import PAGES, of_full_texts, stage_context


class PlaceForm(forms.Form):
    show = forms.ChoiceField(choices=ConflictList.choices, required=False)
    at = forms.IntegerField(required=False)  # the citation to show
    after = forms.IntegerField(required=False)  # the one just ruled on


class RulingForm(forms.Form):
    reason: forms.ModelChoiceField = forms.ModelChoiceField(
        None, required=False, label="Reason, if irrelevant", empty_label="None"
    )
    note = forms.CharField(required=False, max_length=MAX_NOTE_LENGTH, widget=forms.Textarea({"rows": 1}))

    def __init__(self, stage: Stage, lead: Membership, citation: Citation, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A ruling must be able to keep or confirm a reason that has since left the list.
        given = stage.decisions.objects.standing().filter(citation=citation).values("reason")
        offered = lead.project.reasons.filter(Q(retired=False) | Q(pk__in=given))
        self.fields["reason"].queryset = offered.order_by("retired", "position")  # type: ignore[attr-defined]
        if stage is FULL_TEXTS:
            self.fields["reason"].label = "Reason, if excluded"


def _proposed_reason(case: Case) -> ExclusionReason | None:
    """Of the reasons that the votes give, the earliest in the list."""
    given = [vote.decision.reason for vote in case.votes if vote.decision.reason]
    return min(given, key=lambda reason: (reason.retired, reason.position), default=None)


def _place(request: HttpRequest) -> dict[str, Any]:
    form = PlaceForm(request.GET)
    form.is_valid()
    return {"show": ConflictList.CONFLICTS} | {
        name: value for name, value in form.cleaned_data.items() if value
    }


@project_page(Role.LEAD)
def conflicts(request: HttpRequest, member: Membership, stage: Stage = ABSTRACTS) -> HttpResponse:
    place = _place(request)
    lists = {
        which: sorted(conflict_list(stage, member, which).values_list("pk", flat=True))
        for which in ConflictList
    }
    with_work = set(worked_on(member).values_list("pk", flat=True)) if stage is ABSTRACTS else set()
    ids = lists[place["show"]]
    context: dict[str, Any] = stage_context(stage) | {
        "show": place["show"],
        "lists": [(which, len(lists[which])) for which in ConflictList],
    }
    if "after" in place:
        [context["last"]] = cases(stage, [access.in_stage(stage, member, place["after"])])
        context["last_has_work"] = place["after"] in with_work
    onward = [pk for pk in ids if pk > place.get("after", 0)] or ids
    if at := place.get("at") or next(iter(onward), None):
        [case] = cases(stage, [access.in_stage(stage, member, at)])
        ruling = case.ruling.decision if case.ruling else None
        proposed = _proposed_reason(case) if stage.exclusion_needs_reason and not ruling else None
        initial = forms.model_to_dict(ruling) if ruling else {"reason": proposed}
        context |= {
            "case": case,
            "form": RulingForm(stage, member, case.citation, initial=initial),
            "status": case.citation.full_text.wording
            if stage is FULL_TEXTS
            else case.citation.get_status_display(),
            "reasons_differ": proposed and len({vote.decision.reason for vote in case.votes} - {None}) > 1,
            "has_full_text_work": at in with_work,
            "terms": learning_terms(member.project),
            "number": ids.index(at) + 1 if at in ids else None,
            "count": len(ids),
            "previous": max((pk for pk in ids if pk < at), default=None),
            "next": min((pk for pk in ids if pk > at), default=None),
        }
    return TemplateResponse(request, "team/conflicts.html", context)


@project_page(Role.LEAD)
@require_POST
def rule(
    request: HttpRequest, member: Membership, citation_id: int, stage: Stage = ABSTRACTS
) -> HttpResponse:
    citation, show = access.in_stage(stage, member, citation_id), _place(request)["show"]
    place = {"show": show, "at": citation.pk}
    try:
        sent, label = valid(RulingForm(stage, member, citation, request.POST)), request.POST.get("label", "")
        if not (label or request.POST.keys() & {"undo", "withdraw"}):
            raise Refused("A ruling is either relevant or irrelevant.")
        reason = sent["reason"] if label == Label.IRRELEVANT else None
        standing, passage = standing_ruling(stage, citation), {}
        if isinstance(standing, FullTextDecision) and (standing.label, standing.reason) == (label, reason):
            passage = {"passage": standing.passage, "page": standing.page}  # which this form does not show
        rule_as_seen(request, stage, member, citation, label, reason=reason, note=sent["note"], **passage)
        if label and show != ConflictList.RULED:
            place = {"show": show, "after": citation.pk}
    except Refused as refusal:  # the page that they came from may show another citation by now
        messages.error(request, str(refusal))
    return redirect(f"{reverse(PAGES[stage].conflicts, args=[member.project_id])}?{urlencode(place)}")


urlpatterns = [
    path("projects/<int:project_id>/conflicts/", conflicts, name="conflicts"),
    path("projects/<int:project_id>/conflicts/<int:citation_id>/", rule, name="rule"),
    path(
        "projects/<int:project_id>/full-texts/conflicts/",
        of_full_texts(conflicts),
        name="full_text_conflicts",
    ),
    path(
        "projects/<int:project_id>/full-texts/conflicts/<int:full_text_id>/",
        of_full_texts(rule),
        name="rule_on_full_text_conflict",
    ),
]
