from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread

from screening.rules.figures.chart import Axis
from screening.rules.figures.flow_diagram import draw_flow
from screening.rules.figures.png import to_png
from screening.rules.figures.svg import to_svg
from screening.rules.prisma import Flow
from screening.rules.wording import p_is, percent

FLOW = Flow(
    sources=[{"name": "PubMed", "count": 900}, {"name": "Embase", "count": 300}],
    duplicates=200,
    not_screened=0,
    excluded_by_people=550,
    excluded_by_machine=400,
    unsettled=0,
    sought=50,
    is_update=False,
    not_retrieved=2,
    assessed=48,
    excluded=[{"name": "Wrong population", "count": 30}],
    reports_included=18,
    studies_included=15,
    earlier_studies=None,
)


def words_in(flow):
    return " ".join(ElementTree.fromstring(to_svg(draw_flow(flow))).itertext())


def test_a_flow_that_adds_up_is_no_draft():
    assert (FLOW.problems, FLOW.identified, FLOW.screened) == ([], 1200, 1000)
    for line in ("Embase (n = 300)", "Records excluded (n = 950)", "By automation tools (n = 400)"):
        assert line in words_in(FLOW)
    assert "Draft" not in words_in(FLOW)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"assessed": None}, "The full-text boxes are not all filled in."),
        ({"not_retrieved": 3}, "3 not retrieved + 48 assessed = 51, but 50 were sought."),
        ({"reports_included": 17}, "30 excluded + 17 included = 47, but 48 were assessed."),
        ({"studies_included": 0}, "Included studies and included reports must both be 0, or neither."),
        (
            {"not_screened": 5, "excluded_by_people": 545},
            "Records neither screened nor excluded by machine: 5.",
        ),
        ({"unsettled": 1, "excluded_by_people": 549}, "Records that await a vote or a ruling: 1."),
    ],
)
def test_what_does_not_add_up_is_named_and_shows_on_the_diagram(change, problem):
    flow = replace(FLOW, **change)
    assert flow.problems == [problem]
    assert "Draft" in words_in(flow)


def test_an_update_adds_the_earlier_studies():
    assert "Total studies included in review (n = 22)" in words_in(replace(FLOW, earlier_studies=7))


def test_any_name_stays_text_in_both_files():
    flow = replace(FLOW, sources=[{"name": "<b>$\\x{$ & \x07中文", "count": 1200}])
    assert "<b>$\\x{$ &  中文" in words_in(flow)
    drawing = draw_flow(flow)
    image = imread(BytesIO(to_png(drawing)))
    assert image.shape[:2] == pytest.approx((3 * drawing.height, 3 * drawing.width), abs=1)
    assert 0.005 < np.mean(image[..., :3] < 0.5) < 0.2


@pytest.mark.parametrize(
    ("axis", "ticks"),
    [
        (Axis("", 0, 0), [0, 1]),
        (Axis("", 0, 43.2), [0, 10, 20, 30, 40, 50]),
        (Axis("", 0.47, 1, finest=0.1), [0.4, 0.6, 0.8, 1]),
    ],
)
def test_ticks_are_round_and_span_the_axis(axis, ticks):
    assert axis.ticks() == pytest.approx(ticks)


def test_rounding_never_flatters():
    assert [percent(share) for share in (0.95, 0.57, 0.94999, 1)] == ["95%", "57%", "94.9%", "100%"]
    assert [p_is(p) for p in (0.04999, 0.05, 0)] == ["p = 0.049", "p = 0.050", "p < 0.001"]
