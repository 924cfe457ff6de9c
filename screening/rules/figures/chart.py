"""Lays out a chart: axes, a legend, and lines, dots or bars."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from screening.rules.figures.shapes import Box, Drawing, Ink, Line, Shape, Text

WIDTH, HEIGHT = 440, 290
_LEFT, _RIGHT, _TOP, _BOTTOM = 66, WIDTH - 26, 38, HEIGHT - 48
_LETTER = 7  # roughly, for spacing the legend


class Mark(Enum):
    LINE = auto()
    DASHES = auto()
    DOTS = auto()
    BARS = auto()  # from each x to the next, so there is one more x than y


@dataclass(frozen=True)
class Series:
    name: str
    mark: Mark
    ink: Ink
    xs: Sequence[float]
    ys: Sequence[float]


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    pattern: str = "{:,.0f}"
    finest: float = 1  # the smallest step between ticks

    def ticks(self) -> list[float]:
        """A few round values that span the axis."""
        rough = max((self.high - self.low) / 5, self.finest)
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough * 0.999)
        first = math.floor(self.low / step + 1e-9)
        return [step * i for i in range(first, max(first + 1, math.ceil(self.high / step - 1e-9)) + 1)]


@dataclass(frozen=True)
class Chart:
    title: str
    x: Axis
    y: Axis
    series: list[Series]
    columns: list[str]  # the same figures as a table
    rows: list[list[str]]


Scale = Callable[[float], float]


def draw_chart(chart: Chart) -> Drawing:
    y_ticks = chart.y.ticks()
    x_high = max(chart.x.high, chart.x.low + chart.x.finest)
    x, y = _scale(chart.x.low, x_high, _LEFT, _RIGHT), _scale(y_ticks[0], y_ticks[-1], _BOTTOM, _TOP)
    shapes: list[Shape] = [
        Text((_LEFT + _RIGHT) / 2, HEIGHT - 8, chart.x.label, anchor="middle"),
        Text(14, (_TOP + _BOTTOM) / 2, chart.y.label, anchor="middle", upright=True),
    ]
    for tick in y_ticks:
        shapes.append(Line([(_LEFT, y(tick)), (_RIGHT, y(tick))], Ink.GRID))
        shapes.append(Text(_LEFT - 6, y(tick) + 4, chart.y.pattern.format(tick), Ink.MUTED, "end"))
    for tick in chart.x.ticks():
        if x(tick) <= _RIGHT + 1:
            shapes.append(Line([(x(tick), _BOTTOM), (x(tick), _BOTTOM + 4)], Ink.MUTED))
            shapes.append(Text(x(tick), _BOTTOM + 19, chart.x.pattern.format(tick), Ink.MUTED, "middle"))
    shapes.append(Line([(_LEFT, _BOTTOM), (_RIGHT, _BOTTOM)], Ink.MUTED))
    left = _LEFT
    for series in chart.series:
        shapes += _marks(series, x, y)
        shapes += [_key(series, left, 14), Text(left + 22, 18, series.name)]
        left += 34 + _LETTER * len(series.name)
    return Drawing(chart.title, WIDTH, HEIGHT, shapes)


def _scale(low: float, high: float, start: float, end: float) -> Scale:
    return lambda value: start + (end - start) * (value - low) / (high - low)


def _marks(series: Series, x: Scale, y: Scale) -> Iterator[Shape]:
    points = [(x(a), y(b)) for a, b in zip(series.xs, series.ys, strict=False)]
    if series.mark == Mark.BARS:
        for (left, top), edge, count in zip(points, series.xs[1:], series.ys, strict=True):
            # However few a bar stands for, it must not look like none.
            height = max(_BOTTOM - top, 2) if count else 0
            yield Box(left + 1, _BOTTOM - height, x(edge) - left - 2, height, series.ink)
    elif series.mark == Mark.DOTS:
        yield from (Box(left - 2.5, top - 2.5, 5, 5, series.ink) for left, top in points)
    else:
        yield Line(points, series.ink, 2, series.mark == Mark.DASHES)


def _key(series: Series, left: float, middle: float) -> Shape:
    if series.mark in (Mark.LINE, Mark.DASHES):
        return Line([(left, middle), (left + 16, middle)], series.ink, 2, series.mark == Mark.DASHES)
    side = 12 if series.mark == Mark.BARS else 5
    return Box(left + 10 - side / 2, middle - side / 2, side, side, series.ink)
