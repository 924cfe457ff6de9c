"""Why a citation ranks where it does."""

from dataclasses import dataclass

import numpy as np

from learning.explanations import Explainer, Reason
from screening import access
from screening.models.citations import Citation
from screening.models.projects import Membership
from screening.models.ranking import Explanation
from screening.queries.ranking.state import full_order
from screening.rules.documents import document_of
from screening.stages import ABSTRACTS

MAX_REASONS = 6


@dataclass(frozen=True)
class Why:
    place: int | None  # among all the ranked citations by score, from 1; None until there is a model
    ranked: int
    towards: list[Reason]
    against: list[Reason]
    semantic: bool


def why_ranked(lead: Membership, citation: Citation) -> Why | None:
    """None for a citation that the latest ranking does not hold, or whose votes are withheld."""
    access.require_lead(lead)
    if access.withheld_among(lead, [citation.pk], ABSTRACTS):
        return None
    stored = Explanation.objects.filter(project=lead.project).first()
    order = full_order(lead.project)
    if not stored or not order or not len(own := order.scores[order.ids == citation.pk]):
        return None
    document = document_of(citation)
    reasons = Explainer.from_bytes(stored.explainer).explain(document, MAX_REASONS)
    return Why(
        place=None if np.isnan(own[0]) else int(np.count_nonzero(order.scores > own[0])) + 1,
        ranked=len(order.ids),
        towards=[reason for reason in reasons if reason.effect > 0],
        against=[reason for reason in reversed(reasons) if reason.effect < 0],
        semantic=stored.semantic,
    )
