from dataclasses import replace
from io import BytesIO
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread

from screening.rules.figures.chart import Axis
from screening.rules.figures.flow_diagram import draw_flow
from screening.rules.figures.flow_layout import lay_out
from screening.rules.figures.png import to_png
from screening.rules.figures.shapes import Text
from screening.rules.figures.svg import to_svg
from screening.rules.prisma import Column, Flow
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
OTHER = Column(
    sources=[{"name": "Citation searching", "count": 12}],
    duplicates=0,
    not_screened=0,
    excluded_by_people=0,
    excluded_by_machine=0,
    unsettled=0,
    sought=12,
    not_retrieved=1,
    assessed=11,
    excluded=[{"name": "Wrong design", "count": 11}],
)
UPDATE = {"earlier_studies": 88, "earlier_reports": 95}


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
        ({"studies_included": 19}, "Included studies (19) outnumber their reports (18)."),
        (
            UPDATE | {"earlier_reports": 80},
            "The previous version's studies (88) outnumber their reports (80).",
        ),
        (
            {"other_methods": replace(OTHER, not_retrieved=0)},
            "Other methods: 0 not retrieved + 11 assessed = 11, but 12 were sought.",
        ),
        (
            {
                "other_methods": replace(OTHER, excluded=[{"name": "Age", "count": 12}]),
                "reports_included": 17,
            },
            "Other methods: 12 were excluded, but only 11 were assessed.",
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


def test_all_new_reports_may_be_of_earlier_studies():
    flow = replace(FLOW, **UPDATE, studies_included=0)
    assert (flow.problems, flow.total_studies, flow.total_reports) == ([], 88, 113)


@pytest.mark.parametrize(
    ("change", "boxes", "arrows"),
    [
        ({}, 9, 8),
        ({"other_methods": OTHER}, 14, 13),
        (UPDATE, 11, 10),
        (UPDATE | {"other_methods": OTHER}, 16, 15),
    ],
)
def test_each_form_has_the_boxes_and_arrows_of_its_template(change, boxes, arrows):
    layout = lay_out(replace(FLOW, **change))
    assert (sum(not box.is_heading for box in layout.boxes), len(layout.arrows)) == (boxes, arrows)
    assert not layout.is_draft
    for a, b in combinations(layout.boxes, 2):
        assert a.right <= b.x or b.right <= a.x or a.bottom <= b.y or b.bottom <= a.y
    for x, y in (end for arrow in layout.arrows for end in (arrow[0], arrow[-1])):
        assert any(box.x <= x <= box.right and box.y <= y <= box.bottom for box in layout.boxes)


def test_long_names_in_any_script_stay_whole_and_inside_their_box():
    names = [
        "W" * 100,
        "m@%" * 30,
        "ЖЩШщжю" * 15,
        "中国知网" * 20,
        "قاعدة بيانات " * 7,
        "<b>=+&" * 15,
        "a\u202eb",
    ]
    flow = replace(FLOW, **UPDATE, other_methods=OTHER, sources=[{"name": n, "count": 1} for n in names])
    [box] = [box for box in lay_out(flow).boxes if box.paragraphs[0].key == "identified"]
    for paragraph in box.paragraphs:
        assert "".join(paragraph.lines).replace(" ", "") == paragraph.text.replace(" ", "")
    drawing = draw_flow(flow)
    assert "\u202e" not in to_svg(drawing)
    own = [s for s in drawing.shapes if isinstance(s, Text) and box.x < s.x < box.right and s.y < box.bottom]
    image = imread(BytesIO(to_png(replace(drawing, height=int(box.bottom) + 40, shapes=own))))
    down, across = (places / 3 for places in np.nonzero(image[..., 0] < 0.9))
    assert box.x < across.min() < across.max() < box.right
    assert box.y < down.min() < down.max() < box.bottom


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
