"""Ruling from a page that may be out of date. A citation's page and Conflicts both do."""

from typing import Any

from django.http import HttpRequest

from screening.actions.deciding import rulings
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.citations import Citation
from screening.models.decisions import Decision, DecisionKind
from screening.models.projects import Membership
from screening.stages import ABSTRACTS


def standing_ruling(citation: Citation) -> Decision | None:
    return citation.decisions.standing().filter(kind=DecisionKind.RULING).first()


def rule_as_seen(
    request: HttpRequest, lead: Membership, citation: Citation, label: str, **grounds: Any
) -> None:
    """Rule or, with no label, undo or withdraw. The form's `seen` is the id of the ruling that it showed."""
    with locked(lead.project):
        standing = standing_ruling(citation)
        shown = str(standing.pk) if standing else ""
        if request.POST.get("seen", shown) != shown:
            if standing:
                raise Refused(
                    f"Nothing was changed, because {standing.member} has meanwhile ruled it "
                    f"{standing.label}. That ruling is shown below, and you can still revise it."
                )
            if not label:
                return
        if label:
            rulings.rule(ABSTRACTS, lead, citation, label, **grounds)
        elif "undo" in request.POST:
            rulings.undo_ruling(ABSTRACTS, lead, citation)
        else:
            rulings.withdraw_ruling(ABSTRACTS, lead, citation)
