"""What the page of a citation and that of its full text share: a vote, a ruling, tags, notes and history."""

from typing import Any
from uuid import uuid4

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from screening import access
from screening.actions.deciding.outbox import vote_as_seen
from screening.models.citations import Citation
from screening.models.decisions import LABEL_CHOICES
from screening.models.full_texts import MAX_PAGE, MAX_PASSAGE_LENGTH
from screening.models.notes import MAX_NOTE_LENGTH, NoteKind
from screening.models.projects import Membership, Role
from screening.queries.citations import notes
from screening.queries.citations.history import history
from screening.queries.deciding.own_votes import own_votes
from screening.queries.duplicates.carried import earlier_votes
from screening.queries.ranking.terms import learning_terms
from screening.rules.consensus import Label
from screening.stages import ABSTRACTS, FULL_TEXTS, Stage
from screening.views.base import project_page, valid
from screening.views.rulings import rule_as_seen, standing_ruling
from screening.views.screen.owner import owner_key
from screening.views.stages import PAGES, stage_context


class VerdictForm(forms.Form):
    """A vote or a ruling. Without a label it is taken back."""

    label = forms.ChoiceField(choices=LABEL_CHOICES, required=False)
    reason = forms.IntegerField(required=False)
    note = forms.CharField(required=False, max_length=MAX_NOTE_LENGTH)


class PassageForm(forms.Form):
    passage = forms.CharField(required=False, max_length=MAX_PASSAGE_LENGTH)
    page = forms.IntegerField(required=False, min_value=1, max_value=MAX_PAGE)


def work_context(stage: Stage, member: Membership, shown: Citation) -> dict[str, Any]:
    withheld = bool(access.withheld_among(member, [shown.pk], stage))
    own_notes = notes.own_notes(member, [shown.pk])[shown.pk]
    others_notes = notes.visible_notes(member).filter(citation=shown).exclude(member=member)
    return stage_context(stage) | {
        "citation": shown,
        "terms": learning_terms(member.project),
        "reasons": member.project.reasons.all(),
        "ruling": standing_ruling(stage, shown) if member.is_lead and not withheld else None,
        "withheld": withheld,
        "earlier_votes": earlier_votes(stage, member, [shown.pk])[shown.pk],
        "owner": owner_key(member),
        "own_tags": notes.tags_on(member, [shown.pk], own=True)[shown.pk],
        "tags": notes.visible_tags(member),
        "own_notes": [(kind, name, own_notes.get(kind, "")) for kind, name in NoteKind.choices],
        "has_pico_notes": any(text for kind, text in own_notes.items() if kind != NoteKind.GENERAL),
        "max_note_length": MAX_NOTE_LENGTH,
        "others_notes": others_notes.select_related("member__user").order_by("member", "pk"),
        "history": history(member, shown),
    }


def _verdict(request: HttpRequest, stage: Stage, member: Membership) -> dict[str, Any]:
    """A reason and a passage go only with an exclusion."""
    verdict = valid(VerdictForm(request.POST))
    if verdict["label"] != Label.IRRELEVANT:
        return verdict | {"reason": None}
    reason = member.project.reasons.filter(pk=verdict["reason"]).first() if verdict["reason"] else None
    return verdict | {"reason": reason} | (valid(PassageForm(request.POST)) if stage is FULL_TEXTS else {})


@project_page()
@require_POST
def decide(
    request: HttpRequest, member: Membership, citation_id: int, stage: Stage = ABSTRACTS
) -> HttpResponse:
    shown, verdict = access.in_stage(stage, member, citation_id), _verdict(request, stage, member)
    standing = own_votes(stage, member, [shown.pk]).get(shown.pk)
    if standing and standing.label == verdict["label"]:
        verdict["note"] = standing.note  # it explains that label, and no other
    changed = any(getattr(standing, name, None) != value for name, value in verdict.items())
    if not standing or standing.in_bulk or changed:
        seen = request.POST.get("seen", standing and standing.label) or None
        withdraw = "withdraw" in request.POST
        vote_as_seen(stage, member, shown, request_id=uuid4(), seen=seen, withdraw=withdraw, **verdict)
    return redirect(PAGES[stage].one, member.project_id, citation_id)


@project_page(Role.LEAD)
@require_POST
def rule(request: HttpRequest, lead: Membership, citation_id: int, stage: Stage = ABSTRACTS) -> HttpResponse:
    shown = access.in_stage(stage, lead, citation_id)
    rule_as_seen(request, stage, lead, shown, **_verdict(request, stage, lead))
    return redirect(PAGES[stage].one, lead.project_id, citation_id)
