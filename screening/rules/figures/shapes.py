"""What a figure is made of. Coordinates are pixels from the top left."""

from dataclasses import dataclass
from enum import Enum


class Ink(Enum):
    """The colours of a downloaded figure. On a page, static/css/figures.css follows the theme by name."""

    PAPER = "#ffffff"
    TEXT = "#1e2528"
    MUTED = "#566065"
    GRID = "#dedbd1"
    ACCENT = "#1d5c73"
    TINT = "#e2eff3"
    DOUBT = "#7a5400"


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    fill: Ink
    stroke: Ink | None = None


@dataclass(frozen=True)
class Line:
    points: list[tuple[float, float]]
    stroke: Ink
    width: float = 1
    dashed: bool = False


@dataclass(frozen=True)
class Text:
    x: float
    y: float  # of the baseline
    words: str
    fill: Ink = Ink.TEXT
    anchor: str = "start"  # or "middle" or "end"
    bold: bool = False
    upright: bool = False  # reads from the bottom up


@dataclass(frozen=True)
class Link:
    """Lines of text that open a page. Only an SVG follows it."""

    address: str
    name: str  # the lines as a screen reader says them
    texts: list[Text]


Shape = Box | Line | Text | Link

FONT_SIZE = 13
DASHES = (6, 4)


@dataclass(frozen=True)
class Drawing:
    title: str
    width: int
    height: int
    shapes: list[Shape]
