from typing import Any

from django import template

from screening.models.full_texts import FullTextStatus
from screening.models.projects import Membership
from screening.queries.full_text.studies import status_of, studies
from screening.rules.full_text_words import wording

register = template.Library()


@register.filter
def status_wording(report: FullTextStatus) -> str:
    return wording(status_of(report))


@register.simple_tag
def studies_around(lead: Membership, report: FullTextStatus) -> dict[str, Any]:
    """Its own study, if it is sought, and all the others."""
    found = studies(lead)
    own = next((study for study in found if report in study.reports), None)
    return {"own": own, "others": [study for study in found if study is not own]}
