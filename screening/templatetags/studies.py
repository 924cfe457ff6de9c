from html import escape
from typing import Any

from django import template
from django.utils.safestring import mark_safe

from screening.models.full_texts import FullTextStatus
from screening.models.projects import Membership
from screening.queries.full_text.studies import StudyReports, status_of, studies
from screening.rules.full_text_words import wording

register = template.Library()

MAX_TITLE_SHOWN = 70


@register.filter
def status_wording(report: FullTextStatus) -> str:
    return wording(status_of(report))


@register.simple_tag
def studies_around(lead: Membership, report: FullTextStatus) -> dict[str, Any]:
    """Its own study, if it is sought, and all the others."""
    found = studies(lead)
    own = next((study for study in found if study.seeks(report.pk)), None)
    return {"own": own, "others": [study for study in found if study is not own]}


@register.filter
def as_options(found: list[StudyReports]) -> str:
    """A loop in the template would take a second over thousands."""
    mains = ((study.name, study.sought[0]) for study in found)
    options = (
        f'<option value="{main.pk}">{escape(f"{name}: {_cut(main.reference.title)}")}</option>'
        for name, main in mains
    )
    return mark_safe("".join(options))


def _cut(title: str) -> str:
    return (title or "Untitled") if len(title) <= MAX_TITLE_SHOWN else f"{title[: MAX_TITLE_SHOWN - 1]}…"
