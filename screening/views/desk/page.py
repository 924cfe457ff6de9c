from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.views.decorators.cache import never_cache

from screening.models.notes import LONGEST_NOTE, LONGEST_TAG, NoteKind
from screening.models.projects import Membership
from screening.models.terms import LONGEST_TERM, Level
from screening.views.base import project_page
from screening.views.desk.seat import seat_of


@never_cache  # or the Back button would show it again after signing out
@project_page()
def screen(request: HttpRequest, member: Membership) -> HttpResponse:
    context = {
        "seat": seat_of(member),
        "levels": Level.choices,
        "reasons": list(member.project.reasons.filter(retired=False)),
        "note_kinds": NoteKind.choices,
        "longest": {"note": LONGEST_NOTE, "tag": LONGEST_TAG, "term": LONGEST_TERM},
    }
    return TemplateResponse(request, "desk/desk.html", context)
