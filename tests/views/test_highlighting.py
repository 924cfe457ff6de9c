from learning.text.terms import Term
from screening.templatetags.highlighting import highlight


def test_markup_stays_text_inside_and_outside_a_mark():
    assert highlight("<b>a <img> x", [Term("b a", -2)]) == (
        '&lt;<mark class="term" data-level="-2" title="Strongly irrelevant">b&gt;a</mark> &lt;img&gt; x'
    )
