"""Resolving one conflict at a time, with its votes side by side."""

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
from screening.actions.deciding import discussions
from screening.errors import Refused
from screening.models.citations import Citation
from screening.models.discussions import MAX_COMMENT_LENGTH
from screening.models.full_texts import FullTextDecision, FullTextStatus
from screening.models.notes import MAX_NOTE_LENGTH
from screening.models.projects import ExclusionReason, Membership, Resolver
from screening.queries.deciding import resolvers
from screening.queries.deciding.cases import Case, conflict_cases
from screening.queries.deciding.conflicts import ConflictList, conflict_list, waited_on
from screening.queries.deciding.discussions import discussion
from screening.queries.full_text.work import worked_on
from screening.queries.ranking.terms import learning_terms
from screening.rules.consensus import Label
from screening.stages import ABSTRACTS, FULL_TEXTS, Stage
from screening.views.base import project_page, valid
from screening.views.rulings import rule_as_seen, standing_ruling
from screening.views.stages import PAGES, of_full_texts, stage_context

NOT_YOURS = "That citation is not waiting for you. It may have been resolved, or have gone to someone else."


class PlaceForm(forms.Form):
    show = forms.ChoiceField(choices=ConflictList.choices, required=False)
    at = forms.IntegerField(required=False)  # the citation to show
    after = forms.IntegerField(required=False)  # the one just ruled on
    as_lead = forms.BooleanField(required=False)  # to rule where one would propose


class RulingForm(forms.Form):
    reason: forms.ModelChoiceField = forms.ModelChoiceField(
        None, required=False, label="Reason, if irrelevant", empty_label="None"
    )
    note = forms.CharField(required=False, max_length=MAX_NOTE_LENGTH, widget=forms.Textarea({"rows": 1}))
    agree = forms.IntegerField(required=False)  # a proposal's id

    def __init__(self, stage: Stage, by: Membership, citation: Citation, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A ruling must be able to keep or confirm a reason that has since left the list.
        given = stage.decisions.objects.standing().filter(access.not_withheld(by, stage), citation=citation)
        offered = by.project.reasons.filter(Q(retired=False) | Q(pk__in=given.values("reason")))
        self.fields["reason"].queryset = offered.order_by("retired", "position")  # type: ignore[attr-defined]
        if stage is FULL_TEXTS:
            self.fields["reason"].label = "Reason, if excluded"


class CommentForm(forms.Form):
    text = forms.CharField(
        label="Your comment",
        max_length=MAX_COMMENT_LENGTH,
        widget=forms.Textarea({"rows": 2, "dir": "auto"}),
    )


def _first_reason(case: Case) -> ExclusionReason | None:
    """Of the reasons that the votes give, the earliest in the list."""
    given = [vote.decision.reason for vote in case.votes if vote.decision.reason]
    return min(given, key=lambda reason: (reason.retired, reason.position), default=None)


def _place(request: HttpRequest, member: Membership) -> dict[str, Any]:
    form = PlaceForm(request.GET)
    form.is_valid()
    by_leads = member.project.conflicts_resolved_by == Resolver.LEADS
    place = {name: value for name, value in form.cleaned_data.items() if value}
    if by_leads and place.get("show") == ConflictList.MINE:
        del place["show"]  # the two lists are the same
    return {"show": ConflictList.CONFLICTS if by_leads else ConflictList.MINE} | place


def _case(stage: Stage, member: Membership, citation_id: int) -> Case | None:
    citation = access.in_stage(stage, member, citation_id)
    if member.is_lead or resolvers.may_see(stage, member, citation_id):
        return conflict_cases(stage, member, [citation])[0]
    return None


@project_page()
def conflicts(request: HttpRequest, member: Membership, stage: Stage = ABSTRACTS) -> HttpResponse:
    place, by_leads = _place(request, member), member.project.conflicts_resolved_by == Resolver.LEADS
    lists = {
        which: sorted(conflict_list(stage, member, which).values_list("pk", flat=True))
        for which in ConflictList
        if not (by_leads and which == ConflictList.MINE)
    }
    with_work = worked_on(member) if stage is ABSTRACTS else FullTextStatus.objects.none()
    ids = lists[place["show"]]
    context: dict[str, Any] = stage_context(stage) | {
        "show": place["show"],
        "lists": [(which, len(listed)) for which, listed in lists.items()],
        "open_count": len(lists[ConflictList.CONFLICTS]),
        "waited_on": waited_on(stage, member),
    }
    if "after" in place:
        context["last"] = _case(stage, member, place["after"])
        context["last_has_work"] = with_work.filter(pk=place["after"]).exists()
    case = _case(stage, member, place["at"]) if "at" in place else None
    if "at" in place and not case:
        context["problem"] = NOT_YOURS
    if not case and (onward := [pk for pk in ids if pk > place.get("after", 0)] or ids):
        case = _case(stage, member, onward[0])
    if case:
        at = case.citation.pk
        context |= _case_context(stage, member, case, as_lead="as_lead" in place and member.is_lead) | {
            "has_full_text_work": with_work.filter(pk=at).exists(),
            "number": ids.index(at) + 1 if at in ids else None,
            "count": len(ids),
            "previous": max((pk for pk in ids if pk < at), default=None),
            "next": min((pk for pk in ids if pk > at), default=None),
        }
    return TemplateResponse(request, "team/conflicts.html", context)


def _case_context(stage: Stage, member: Membership, case: Case, *, as_lead: bool) -> dict[str, Any]:
    citation, ruling = case.citation, case.ruling.decision if case.ruling else None
    first = _first_reason(case) if stage.exclusion_needs_reason and not ruling else None
    by_consensus = member.project.conflicts_resolved_by == Resolver.CONSENSUS
    proposes = by_consensus and resolvers.open_to_reviewer(stage, member).filter(pk=citation.pk).exists()
    initial = {"reason": case.proposal.reason if case.proposal and case.proposal.reason else first}
    return {
        "case": case,
        "form": RulingForm(
            stage, member, citation, initial=forms.model_to_dict(ruling) if ruling else initial
        ),
        "status": citation.full_text.wording if stage is FULL_TEXTS else citation.get_status_display(),
        "reasons_differ": first
        and not case.proposal
        and len({vote.decision.reason for vote in case.votes} - {None}) > 1,
        "proposes": proposes and not as_lead,
        "has_agreed": resolvers.proposals(stage).filter(citation=citation, member=member).exists(),
        "rules": member.is_lead or not by_consensus,
        "comments": [] if case.withheld else discussion(stage, member, citation),
        "comment_form": CommentForm(),
        "terms": learning_terms(member.project),
    }


@project_page()
@require_POST
def rule(
    request: HttpRequest, member: Membership, citation_id: int, stage: Stage = ABSTRACTS
) -> HttpResponse:
    """Takes each of the page's forms."""
    resolvers.require_part(member)
    citation, show = access.in_stage(stage, member, citation_id), _place(request, member)["show"]
    place, anchor = {"show": show, "at": citation.pk}, ""
    try:
        if not resolvers.may_see(stage, member, citation.pk):
            del place["at"]
            raise Refused(f"Nothing was changed. {NOT_YOURS}")
        if "text" in request.POST:
            discussions.comment(stage, member, citation, **valid(CommentForm(request.POST)))
            anchor = "#discussion"
        elif "withdraw_proposal" in request.POST:
            discussions.withdraw_proposal(stage, member, citation)
        elif _decide(request, stage, member, citation) and show != ConflictList.RULED:
            place = {"show": show, "after": citation.pk}
    except Refused as refusal:  # the page that they came from may show another citation by now
        messages.error(request, str(refusal))
    return redirect(f"{reverse(PAGES[stage].conflicts, args=[member.project_id])}?{urlencode(place)}{anchor}")


def _decide(request: HttpRequest, stage: Stage, member: Membership, citation: Citation) -> bool:
    """Returns whether the member is done with the citation, as they are not after taking a ruling back."""
    sent, label = valid(RulingForm(stage, member, citation, request.POST)), request.POST.get("label", "")
    reason = sent["reason"] if label == Label.IRRELEVANT else None
    if sent["agree"]:
        discussions.agree(stage, member, citation, sent["agree"], sent["note"])
    elif "proposes" in request.POST:
        discussions.propose(stage, member, citation, label, reason=reason, note=sent["note"])
    elif label or request.POST.keys() & {"undo", "withdraw"}:
        standing, passage = standing_ruling(stage, citation), {}
        if isinstance(standing, FullTextDecision) and (standing.label, standing.reason) == (label, reason):
            passage = {"passage": standing.passage, "page": standing.page}  # which this form does not show
        rule_as_seen(request, stage, member, citation, label, reason=reason, note=sent["note"], **passage)
    else:
        raise Refused("A ruling is either relevant or irrelevant.")
    return bool(label or sent["agree"])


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
