from collections.abc import Sequence

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from learning.text.terms import Term, find_terms
from screening.models.terms import Level
from screening.rules.abstracts import sections

register = template.Library()
register.filter(sections)


@register.filter
def highlight(text: str, terms: Sequence[Term]) -> SafeString:
    """The text, escaped, with the labelled terms marked."""
    pieces, position = [], 0
    for start, end, term in find_terms(text, terms):
        mark = format_html(
            '<mark class="term" data-level="{}" title="{}">{}</mark>',
            term.level,
            Level(term.level).label,
            text[start:end],
        )
        pieces += [escape(text[position:start]), mark]
        position = end
    return mark_safe("".join([*pieces, escape(text[position:])]))
