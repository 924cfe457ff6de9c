"""Lays out the PRISMA 2020 flow diagram."""

from textwrap import wrap
from typing import NamedTuple

from screening.rules.figures.shapes import Box, Drawing, Ink, Line, Shape, Text
from screening.rules.prisma import Flow, Tally, total

_WIDTH, _MARGIN, _BOX, _GAP = 760, 12, 325, 34
_MAIN, _SIDE = 58, 423
_LINE, _PADDING, _INDENT = 18, 12, 14
_LETTERS = 43
_NO_BREAK = "\u00a0"


class Item(NamedTuple):
    label: str
    number: int | None
    is_part: bool = False  # of the item above


class Step(NamedTuple):
    stage: str
    main: list[Item]
    side: list[Item]  # what leaves the flow here


def steps(flow: Flow) -> list[Step]:
    """The boxes from top to bottom, for the drawing and for its table."""
    removed = [Item("Duplicate records removed", flow.duplicates, True)]
    if flow.not_screened:
        removed.append(Item("Records not screened", flow.not_screened, True))
    excluded = [
        Item("Records excluded", flow.excluded_by_people + flow.excluded_by_machine),
        Item("By people", flow.excluded_by_people, True),
        Item("By automation tools", flow.excluded_by_machine, True),
    ]
    if flow.unsettled:
        excluded.append(Item("Records awaiting a decision", flow.unsettled))
    is_filled = flow.excluded or flow.assessed is not None
    new = "new " if flow.is_update or flow.earlier_studies is not None else ""
    boxes = [
        Step(
            "Identification",
            [Item("Records identified", flow.identified), *_parts(flow.sources)],
            [Item("Records removed before screening", flow.duplicates + flow.not_screened), *removed],
        ),
        Step("Screening", [Item("Records screened", flow.screened)], excluded),
        Step(
            "Screening",
            [
                Item("Reports sought for retrieval", flow.sought),
                *_if_any(Item("From the previous version's records", flow.sought_again, True)),
            ],
            [
                Item("Reports not retrieved", flow.not_retrieved),
                *_if_any(Item("Reports awaiting a decision", flow.undecided + flow.in_conflict)),
            ],
        ),
        Step(
            "Screening",
            [Item("Reports assessed for eligibility", flow.assessed)],
            [
                Item("Reports excluded", total(flow.excluded) if is_filled else None),
                *_parts(flow.excluded),
                *_if_any(Item("Reports awaiting classification", flow.awaiting_classification)),
                *_if_any(Item("Reports of ongoing studies", flow.ongoing)),
            ],
        ),
        Step(
            "Included",
            [
                Item(f"{new}studies included in review".capitalize(), flow.studies_included),
                Item(f"Reports of {new}included studies", flow.reports_included),
            ],
            [],
        ),
    ]
    if new:
        counts = [count for count in (flow.earlier_studies, flow.studies_included) if count is not None]
        in_all = [
            Item("Total studies included in review", sum(counts) if len(counts) == 2 else None),
            Item("From the previous version", flow.earlier_studies, True),
        ]
        boxes.append(Step("Included", in_all, []))
    return boxes


def draw_flow(flow: Flow) -> Drawing:
    shapes: list[Shape] = [
        Box(_MAIN, _MARGIN, _SIDE + _BOX - _MAIN, 30, Ink.TINT),
        Text(
            (_MAIN + _SIDE + _BOX) / 2,
            _MARGIN + 20,
            "Identification of studies via databases and registers",
            anchor="middle",
            bold=True,
        ),
    ]
    top = _MARGIN + 46
    stages: dict[str, tuple[int, int]] = {}
    for index, step in enumerate(steps(flow)):
        main, side = _lines(step.main), _lines(step.side)
        # The first and last stages are one box high, and their names must fit beside it.
        least = {"Identification": 5, "Included": 3}.get(step.stage, 1)
        height = max(len(main), len(side), least) * _LINE + 2 * _PADDING
        if index:
            shapes += _arrow(_MAIN + _BOX / 2, top - _GAP, 0, _GAP)
        shapes += _box(_MAIN, top, height, main)
        if side:
            shapes += _box(_SIDE, top, height, side)
            shapes += _arrow(_MAIN + _BOX, top + height / 2, _SIDE - _MAIN - _BOX, 0)
        stages[step.stage] = (stages.get(step.stage, (top,))[0], top + height)
        top += height + _GAP
    for stage, (start, end) in stages.items():
        shapes.append(Box(_MARGIN, start, 32, end - start, Ink.TINT))
        shapes.append(Text(_MARGIN + 21, (start + end) / 2, stage, anchor="middle", bold=True, upright=True))
    top += _MARGIN - _GAP
    if flow.problems:
        shapes.append(
            Text(_SIDE, top - 18, "Draft: counts are missing or do not add up", Ink.DOUBT, bold=True)
        )
    return Drawing("PRISMA 2020 flow diagram", _WIDTH, top, shapes)


def _if_any(item: Item) -> list[Item]:
    return [item] if item.number else []


def _parts(tallies: list[Tally]) -> list[Item]:
    return [Item(tally["name"], tally["count"], True) for tally in tallies]


def _lines(items: list[Item]) -> list[tuple[int, str]]:
    """Each line's indent and words."""
    lines = []
    for label, count, is_part in items:
        number = f"(n = {'?' if count is None else f'{count:,}'})".replace(" ", _NO_BREAK)
        # Capitals and ideographs are wider than the average letter.
        width = sum(1.9 if ord(c) > 0x2E7F else 1.4 if c.isupper() else 1 for c in label + number)
        letters = int((_LETTERS + 3 * (not is_part)) * len(label + number) / width)
        for line in wrap(f"{label} {number}", letters):
            lines.append((_INDENT * is_part, line.replace(_NO_BREAK, " ")))
    return lines


def _box(left: float, top: float, height: float, lines: list[tuple[int, str]]) -> list[Shape]:
    first = top + (height - len(lines) * _LINE) / 2 + 13
    texts = [
        Text(left + _PADDING + indent, first + i * _LINE, line) for i, (indent, line) in enumerate(lines)
    ]
    return [Box(left, top, _BOX, height, Ink.PAPER, Ink.MUTED), *texts]


def _arrow(x: float, y: float, right: float, down: float) -> list[Shape]:
    tip_x, tip_y = x + right - bool(right), y + down - bool(down)
    other = (tip_x - 6, tip_y + 6) if right else (tip_x + 6, tip_y - 6)
    head = [(tip_x - 6, tip_y - 6), (tip_x, tip_y), other]
    return [Line([(x, y), (tip_x, tip_y)], Ink.MUTED, 1.5), Line(head, Ink.MUTED, 1.5)]
