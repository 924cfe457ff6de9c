"""A review that has reached its second stage."""

from io import BytesIO

from screening import storage
from screening.actions.deciding.decisions import decide_many
from screening.actions.full_text.files import attach_stored
from screening.models.full_texts import FullTextStatus
from screening.pdfs import Contents
from screening.stages import ABSTRACTS
from tests.pdfs import made_up


def send_on(lead, citations):
    """In single screening, one vote settles each as relevant."""
    decide_many(ABSTRACTS, lead, [citation.pk for citation in citations], "relevant")
    return citations


def full_text_status(citation):
    return FullTextStatus.objects.get(pk=citation.pk).status


def add_pdf(member, citation, title, *, supplement=False, problem=None):
    """As if it had been inspected."""
    stored = storage.put(member.project_id, BytesIO(made_up.article(title)))
    options = {"supplement": supplement, "contents": Contents(2, problem=problem)}
    return attach_stored(member.project, member.user, citation, stored, f"{title}.pdf", **options)
