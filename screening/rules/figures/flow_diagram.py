"""Draws the PRISMA 2020 flow diagram from its layout."""

from collections.abc import Callable, Iterator
from math import dist

from screening.rules.figures.flow_layout import (
    DRAFT,
    LINE,
    PADDING,
    SPACING,
    Arrow,
    TextBox,
    lay_out,
    text_height,
)
from screening.rules.figures.shapes import Box, Drawing, Ink, Line, Link, Shape, Text
from screening.rules.prisma import Flow
from screening.rules.prisma_boxes import Item, Step, steps

__all__ = ["Item", "Step", "draw_flow", "steps"]

_BASELINE = 13  # below the top of a line
_ARROWHEAD = 6


def draw_flow(flow: Flow, address_of: Callable[[str], str] | None = None) -> Drawing:
    """For a page, `address_of` turns an item's key into the link to its records."""
    layout = lay_out(flow)
    shapes: list[Shape] = []
    for box in layout.boxes:
        shapes += _heading(box) if box.is_heading else _box(box, address_of)
    for arrow in layout.arrows:
        shapes += _arrow(arrow)
    if layout.is_draft:
        shapes.append(Text(layout.width / 2, layout.height - 14, DRAFT, Ink.DOUBT, "middle", bold=True))
    return Drawing("PRISMA 2020 flow diagram", layout.width, layout.height, shapes)


def _heading(box: TextBox) -> Iterator[Shape]:
    (x, y), to_baseline = box.middle, _BASELINE - LINE / 2
    x, y = (x + to_baseline, y) if box.upright else (x, y + to_baseline)
    yield Box(box.x, box.y, box.width, box.height, Ink.TINT)
    yield Text(x, y, box.paragraphs[0].text, anchor="middle", bold=True, upright=box.upright)


def _box(box: TextBox, address_of: Callable[[str], str] | None) -> Iterator[Shape]:
    yield Box(box.x, box.y, box.width, box.height, Ink.PAPER, Ink.MUTED)
    y = box.middle[1] - text_height(box.paragraphs) / 2 + _BASELINE
    for paragraph in box.paragraphs:
        x = box.x + PADDING + paragraph.indent
        texts = [Text(x, y + place * LINE, line) for place, line in enumerate(paragraph.lines)]
        y += len(texts) * LINE + SPACING
        yield from [Link(address_of(paragraph.key), paragraph.text, texts)] if address_of else texts


def _arrow(points: Arrow) -> list[Shape]:
    before, end = points[-2:]
    right, down = ((to - start) / dist(before, end) for start, to in zip(before, end, strict=True))
    x, y = end[0] - right, end[1] - down  # the tip stops short of the box's border
    barbs = [
        (x - _ARROWHEAD * (right + side * down), y - _ARROWHEAD * (down + side * right)) for side in (1, -1)
    ]
    return [Line([*points[:-1], (x, y)], Ink.MUTED, 1.5), Line([barbs[0], (x, y), barbs[1]], Ink.MUTED, 1.5)]
