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
from screening.models.decisions import DecisionKind
from screening.models.notes import MAX_NOTE_LENGTH
from screening.models.projects import Membership, Role
from screening.queries.deciding.cases import cases
from screening.queries.deciding.conflicts import ConflictList, conflict_list
from screening.queries.ranking.terms import learning_terms
from screening.rules.consensus import Label
from screening.stages import ABSTRACTS
from screening.views.base import project_page, valid
from screening.views.rulings import rule_as_seen


class PlaceForm(forms.Form):
    show = forms.ChoiceField(choices=ConflictList.choices, required=False)
    at = forms.IntegerField(required=False)  # the citation to show
    after = forms.IntegerField(required=False)  # the one just ruled on


class RulingForm(forms.Form):
    reason: forms.ModelChoiceField = forms.ModelChoiceField(
        None, required=False, label="Reason, if irrelevant", empty_label="None"
    )
    note = forms.CharField(required=False, max_length=MAX_NOTE_LENGTH, widget=forms.Textarea({"rows": 1}))

    def __init__(self, lead: Membership, citation: Citation, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Revising a ruling must not drop a reason that has since left the list.
        given = citation.decisions.standing().filter(kind=DecisionKind.RULING).values("reason")
        offered = lead.project.reasons.filter(Q(retired=False) | Q(pk__in=given))
        self.fields["reason"].queryset = offered.order_by("retired", "position")  # type: ignore[attr-defined]


def _place(request: HttpRequest) -> dict[str, Any]:
    form = PlaceForm(request.GET)
    form.is_valid()
    return {"show": ConflictList.CONFLICTS} | {
        name: value for name, value in form.cleaned_data.items() if value
    }


@project_page(Role.LEAD)
def conflicts(request: HttpRequest, member: Membership) -> HttpResponse:
    place = _place(request)
    lists = {
        which: sorted(conflict_list(ABSTRACTS, member, which).values_list("pk", flat=True))
        for which in ConflictList
    }
    ids = lists[place["show"]]
    context: dict[str, Any] = {
        "show": place["show"],
        "lists": [(which, len(lists[which])) for which in ConflictList],
    }
    if "after" in place:
        [context["last"]] = cases(ABSTRACTS, [access.citation(member, place["after"])])
    onward = [pk for pk in ids if pk > place.get("after", 0)] or ids
    if at := place.get("at") or next(iter(onward), None):
        [case] = cases(ABSTRACTS, [access.citation(member, at)])
        ruling = case.ruling.decision if case.ruling else None
        context |= {
            "case": case,
            "form": RulingForm(member, case.citation, initial=forms.model_to_dict(ruling) if ruling else {}),
            "terms": learning_terms(member.project),
            "number": ids.index(at) + 1 if at in ids else None,
            "count": len(ids),
            "previous": max((pk for pk in ids if pk < at), default=None),
            "next": min((pk for pk in ids if pk > at), default=None),
        }
    return TemplateResponse(request, "team/conflicts.html", context)


@project_page(Role.LEAD)
@require_POST
def rule(request: HttpRequest, member: Membership, citation_id: int) -> HttpResponse:
    citation, show = access.citation(member, citation_id), _place(request)["show"]
    place = {"show": show, "at": citation.pk}
    try:
        sent, label = valid(RulingForm(member, citation, request.POST)), request.POST.get("label", "")
        if not (label or request.POST.keys() & {"undo", "withdraw"}):
            raise Refused("A ruling is either relevant or irrelevant.")
        reason = sent["reason"] if label == Label.IRRELEVANT else None
        rule_as_seen(request, member, citation, label, reason=reason, note=sent["note"])
        if label and show != ConflictList.RULED:
            place = {"show": show, "after": citation.pk}
    except Refused as refusal:  # the page that they came from may show another citation by now
        messages.error(request, str(refusal))
    return redirect(f"{reverse('conflicts', args=[member.project_id])}?{urlencode(place)}")


urlpatterns = [
    path("projects/<int:project_id>/conflicts/", conflicts, name="conflicts"),
    path("projects/<int:project_id>/conflicts/<int:citation_id>/", rule, name="rule"),
]
