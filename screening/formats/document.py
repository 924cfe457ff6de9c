"""What a document is made of. Every text is plain text, whoever wrote it."""

from collections.abc import Sequence
from dataclasses import dataclass

from screening.rules.figures.flow_layout import DRAFT, Layout, lay_out
from screening.rules.prisma import Flow


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 1  # 0 is the title
    on_new_page: bool = False


@dataclass(frozen=True)
class Prose:
    text: str


@dataclass(frozen=True)
class Gap:
    """What only the authors can supply. It is marked, so that it is not submitted by mistake."""

    text: str


@dataclass(frozen=True)
class Bullets:
    items: list[str]


@dataclass(frozen=True)
class Verbatim:
    """Keeps its lines and its spaces."""

    text: str


Cell = str | int | Gap


@dataclass(frozen=True)
class Table:
    """Tables are numbered in their order."""

    caption: str
    columns: dict[str, int]  # each heading, and its share of the width
    rows: Sequence[Sequence[Cell]]


@dataclass(frozen=True)
class Figure:
    """Stands on a page of its own."""

    caption: str
    layout: Layout


Block = Heading | Prose | Gap | Bullets | Verbatim | Table | Figure


@dataclass(frozen=True)
class Document:
    title: str
    blocks: list[Block]
    warning: str = ""  # at the head of every page


def with_diagram(
    title: str, flow: Flow, before: Sequence[Block] = (), after: Sequence[Block] = ()
) -> Document:
    """If the diagram is a draft, every page says so."""
    layout = lay_out(flow)
    figure = Figure("Figure 1. PRISMA 2020 flow diagram (template: Page et al. 2021, BMJ 372:n71)", layout)
    return Document(title, [*before, figure, *after], DRAFT if layout.is_draft else "")
