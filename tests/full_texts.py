"""A review that has reached its second stage."""

from screening.actions.deciding.decisions import decide_many
from screening.models.full_texts import FullTextStatus
from screening.stages import ABSTRACTS


def send_on(lead, citations):
    """In single screening, one vote settles each as relevant."""
    decide_many(ABSTRACTS, lead, [citation.pk for citation in citations], "relevant")
    return citations


def full_text_status(citation):
    return FullTextStatus.objects.get(pk=citation.pk).status
