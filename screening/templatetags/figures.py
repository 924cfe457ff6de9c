from django import template
from django.utils.safestring import SafeString, mark_safe

from screening.rules import wording
from screening.rules.figures.chart import Chart, draw_chart
from screening.rules.figures.shapes import Drawing
from screening.rules.figures.svg import to_svg

register = template.Library()
register.filter(wording.percent)
register.filter(wording.upper_percent)
register.filter(wording.chance)
register.filter(wording.about)
register.filter(wording.duration)
register.filter(wording.p_is)
register.filter(wording.counted)


@register.filter
def svg(figure: Chart | Drawing) -> SafeString:
    # ElementTree has escaped every word.
    return mark_safe(to_svg(draw_chart(figure) if isinstance(figure, Chart) else figure))
