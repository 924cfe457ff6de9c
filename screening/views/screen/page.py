from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.views.decorators.cache import never_cache

from screening.models.full_texts import MAX_PASSAGE_LENGTH
from screening.models.notes import MAX_NOTE_LENGTH, MAX_TAG_LENGTH, NoteKind
from screening.models.projects import Membership
from screening.models.terms import MAX_TERM_LENGTH, Level
from screening.stages import ABSTRACTS, FULL_TEXTS, Stage
from screening.views.base import project_page
from screening.views.screen.owner import owner_key
from screening.views.screen.protocol import protocol_version

TEMPLATES = {ABSTRACTS: "screen/abstracts/page.html", FULL_TEXTS: "screen/full_texts/page.html"}


@never_cache  # or the Back button would show it again after signing out
@project_page()
def screen(request: HttpRequest, member: Membership, stage: Stage) -> HttpResponse:
    reasons = list(member.project.reasons.filter(retired=False))
    context = {
        "owner": owner_key(member, stage),
        "to_do": [],  # the counts would soon be out of date, and a lead would see conflicts appear
        "levels": Level.choices,
        "reasons": reasons,
        "protocol_version": protocol_version(member.project, reasons),
        "note_kinds": NoteKind.choices,
        "longest": {
            "note": MAX_NOTE_LENGTH,
            "tag": MAX_TAG_LENGTH,
            "term": MAX_TERM_LENGTH,
            "passage": MAX_PASSAGE_LENGTH,
        },
    }
    return TemplateResponse(request, TEMPLATES[stage], context)
