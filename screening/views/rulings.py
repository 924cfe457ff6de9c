"""Ruling from a page that may be out of date. A citation's page and Conflicts both do."""

from typing import Any

from django.http import HttpRequest

from screening.actions.deciding import rulings
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.citations import Citation
from screening.models.decisions import BaseDecision, DecisionKind
from screening.models.projects import Membership
from screening.stages import ABSTRACTS, Stage


def standing_ruling(stage: Stage, citation: Citation) -> BaseDecision | None:
    return stage.decisions.objects.standing().filter(citation=citation, kind=DecisionKind.RULING).first()


def rule_as_seen(
    request: HttpRequest, stage: Stage, lead: Membership, citation: Citation, label: str, **grounds: Any
) -> None:
    """Rule or, with no label, undo or withdraw. The form's `seen` is the id of the ruling that it showed."""
    with locked(lead.project):
        standing = standing_ruling(stage, citation)
        shown = str(standing.pk) if standing else ""
        if request.POST.get("seen", shown) != shown:
            if standing:
                ruled = f"it {standing.word}" if stage is ABSTRACTS else f"to {standing.word} it"
                raise Refused(
                    f"Nothing was changed, because {standing.member} has just ruled {ruled}. "
                    "That ruling is shown below, and you can still change it."
                )
            if not label:
                return
        if label:
            rulings.rule(stage, lead, citation, label, **grounds)
        elif "undo" in request.POST:
            rulings.undo_ruling(stage, lead, citation)
        else:
            rulings.withdraw_ruling(stage, lead, citation)
