"""Where the boxes and arrows of the PRISMA 2020 diagram stand. Coordinates are pixels from the top left."""

from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from typing import NamedTuple

from screening.rules.figures.wrapping import words_of, wrapped
from screening.rules.prisma import Flow
from screening.rules.prisma_boxes import (
    PREVIOUS_HEADING,
    Item,
    Step,
    headings,
    other_steps,
    previous_items,
    steps,
)

LINE, SPACING, PADDING, INDENT = 17, 7, 10, 12  # SPACING is between paragraphs
DRAFT = "Draft: not ready to publish"
_MARGIN, _BAND, _GAP = 12, 30, 28
_BOX_WIDTHS = {2: 330, 3: 290, 4: 240, 5: 220}  # by how many stand side by side
_STAGE_HEIGHTS = {"Identification": 110, "Included": 74}  # so that the stage's name fits beside its box

Arrow = list[tuple[float, float]]  # from its tail, round any corner, to its tip


class Paragraph(NamedTuple):
    text: str
    lines: list[str]  # the text as it is broken to fit
    indent: int = 0
    key: str = ""  # of its item


@dataclass(frozen=True)
class TextBox:
    x: float
    y: float
    width: float
    height: float
    paragraphs: list[Paragraph]
    is_heading: bool = False  # tinted, bold and centred
    upright: bool = False  # reads from the bottom up

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2


@dataclass
class Layout:
    width: int = 0
    height: int = 0
    boxes: list[TextBox] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)
    is_draft: bool = False  # if so, the last line is kept free to say it

    @property
    def draft_notice(self) -> TextBox | None:
        top = self.height - _MARGIN - LINE
        return (
            _heading(DRAFT, _MARGIN, top, self.width - 2 * _MARGIN, LINE + PADDING) if self.is_draft else None
        )


def lay_out(flow: Flow) -> Layout:
    previous, columns = previous_items(flow), [each for each in (steps(flow), other_steps(flow)) if each]
    across = bool(previous) + 2 * len(columns)
    width = _BOX_WIDTHS[across]
    lefts = [_MARGIN + _BAND + 14 + place * (width + _GAP) for place in range(across)]
    column_lefts = lefts[bool(previous) :: 2]
    layout = Layout(width=lefts[-1] + width + _MARGIN, is_draft=bool(flow.open_points))
    for left, heading in zip(column_lefts, headings(flow), strict=True):
        layout.boxes.append(_heading(heading, left, _MARGIN, 2 * width + _GAP, _BAND))

    top = first_top = _MARGIN + _BAND + 16
    previous_text = _paragraphs(previous, width)
    stages: dict[str, tuple[int, int]] = {}
    chains: list[list[TextBox]] = [[] for _ in columns]
    for row in zip_longest(*columns, fillvalue=Step("", [], [])):
        texts = [(_paragraphs(step.main, width), _paragraphs(step.side, width)) for step in row]
        stage = row[0].stage
        height = max(_STAGE_HEIGHTS.get(stage, 0), *(_height(text) for pair in texts for text in pair))
        if top == first_top:
            height = first_height = max(height, _height(previous_text))
        for left, chain, (main, side) in zip(column_lefts, chains, texts, strict=True):
            if main:
                chain.append(box := TextBox(left, top, width, height, main))
                layout.boxes.append(box)
            if side:
                layout.boxes.append(TextBox(box.right + _GAP, top, width, height, side))
                layout.arrows.append([(box.right, box.middle[1]), (box.right + _GAP, box.middle[1])])
        stages[stage] = (stages.get(stage, (top,))[0], top + height)
        top += height + _GAP

    for chain in chains:
        layout.arrows += [[(a.middle[0], a.bottom), (b.middle[0], b.y)] for a, b in pairwise(chain)]
    if flow.other_methods:
        included = chains[0][-2 if previous else -1]
        layout.arrows.append(_round_the_corner(chains[1][-1], included.right, included.middle[1]))
    if previous:
        box, in_all = TextBox(lefts[0], first_top, width, first_height, previous_text), chains[0][-1]
        layout.boxes[:0] = [_heading(PREVIOUS_HEADING, box.x, _MARGIN, width, _BAND), box]
        layout.arrows.append(_round_the_corner(box, in_all.x, in_all.middle[1]))
    for stage, (start, end) in stages.items():
        layout.boxes.append(_heading(stage, _MARGIN, start, _BAND, end - start, upright=True))
    layout.height = top - _GAP + _MARGIN + (LINE + PADDING) * layout.is_draft
    return layout


def text_height(paragraphs: list[Paragraph]) -> int:
    return sum(len(paragraph.lines) * LINE + SPACING for paragraph in paragraphs) - SPACING


def _heading(text: str, x: float, y: float, width: float, height: float, upright: bool = False) -> TextBox:
    return TextBox(x, y, width, height, [Paragraph(text, [text])], is_heading=True, upright=upright)


def _paragraphs(items: list[Item], width: int) -> list[Paragraph]:
    paragraphs = []
    for item in items:
        number = "?" if item.number is None else f"{item.number:,}"
        words, indent = [*words_of(item.label), f"(n = {number})"], INDENT * item.depth
        lines = wrapped(words, width - 2 * PADDING - indent)
        paragraphs.append(Paragraph(" ".join(words), lines, indent, item.key))
    return paragraphs


def _height(paragraphs: list[Paragraph]) -> int:
    return text_height(paragraphs) + 2 * PADDING


def _round_the_corner(box: TextBox, x: float, y: float) -> Arrow:
    return [(box.middle[0], box.bottom), (box.middle[0], y), (x, y)]
