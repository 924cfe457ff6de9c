"""The flow diagram as Word's own text boxes and arrows, and the page that holds it."""

from collections.abc import Iterable
from math import floor
from typing import NamedTuple

from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Emu, Mm, Pt
from docx.text.paragraph import Paragraph

from screening.rules.figures.flow_layout import LINE, PADDING, SPACING, Arrow, Layout, TextBox
from screening.rules.figures.shapes import FONT_SIZE, Ink

from .styles import DIAGRAM, colour, set_size
from .text import add_text

A4 = (Mm(210), Mm(297))
MARGIN = Mm(15)
_ROOM_FOR_CAPTION = Pt(48)
_LARGEST_PAGE = Pt(1584)  # that Word allows
_LARGEST_LETTERS, _GOOD_LETTERS, _SMALLEST_LETTERS = 9.0, 8.0, 7.0  # in points
_SHAPES = "http://schemas.microsoft.com/office/word/2010/wordprocessingShape"


class Fit(NamedTuple):
    page: tuple[int, int]
    letters: float  # their size in points

    def length(self, pixels: float) -> Emu:
        return Emu(round(pixels * Pt(self.letters) / FONT_SIZE))


def fit(layout: Layout) -> Fit:
    """A4, on its side if that helps. If the letters would still be too small to read, the page grows."""
    around = 2 * MARGIN, 2 * MARGIN + _ROOM_FOR_CAPTION

    def on(page: tuple[int, int]) -> Fit:
        scale = min((page[0] - around[0]) / layout.width, (page[1] - around[1]) / layout.height)
        half_points = floor(2 * FONT_SIZE * scale / Pt(1))  # Word has no finer sizes
        return Fit(page, min(max(half_points, 2) / 2, _LARGEST_LETTERS))

    best = max(on(A4), on(A4[::-1]), key=lambda each: min(each.letters, _GOOD_LETTERS))
    if best.letters >= _SMALLEST_LETTERS:
        return best
    grown = Fit(best.page, min(_SMALLEST_LETTERS, on((_LARGEST_PAGE, _LARGEST_PAGE)).letters))
    width, height = (
        min(max(side, grown.length(needed) + extra), _LARGEST_PAGE)
        for side, needed, extra in zip(best.page, (layout.width, layout.height), around, strict=True)
    )
    return grown._replace(page=(width, height))


def add_diagram(paragraph: Paragraph, layout: Layout, size: Fit) -> None:
    """All shapes are anchored to the paragraph, so they are copied with it.

    They are not grouped, because LibreOffice cannot turn text on its side in a group.
    """
    paragraph.paragraph_format.space_after = min(size.length(layout.height), _LARGEST_PAGE)
    style = paragraph.part.document.styles[DIAGRAM]  # type: ignore[attr-defined]
    set_size(style, size.letters)
    # Exact, or a font that stands in for another script would make its lines taller than the box allows.
    style.paragraph_format.line_spacing = size.length(LINE)

    boxes = [*layout.boxes, *filter(None, [layout.draft_notice])]
    for number, box in enumerate(boxes, 1):
        paragraph.add_run().element.append(drawing := _box(number, box, size))
        [content] = drawing.iter(qn("w:txbxContent"))
        for place, line in enumerate(box.paragraphs):  # no text goes through the strings of XML
            content.append(element := OxmlElement("w:p"))
            inner = Paragraph(element, paragraph)  # type: ignore[arg-type]
            element.style = DIAGRAM  # type: ignore[attr-defined]
            inner.paragraph_format.left_indent = size.length(line.indent)
            inner.paragraph_format.space_before = size.length(SPACING * bool(place))
            runs = add_text(inner, line.text.replace("(n = ", "(n\xa0=\xa0"))
            if box.is_heading:
                inner.alignment = WD_ALIGN_PARAGRAPH.CENTER
                for run in runs:
                    run.bold = True
    for number, arrow in enumerate(layout.arrows, len(boxes) + 1):
        paragraph.add_run().element.append(_arrow(number, arrow, size))


def _box(number: int, box: TextBox, size: Fit) -> BaseOxmlElement:
    fill, border = (Ink.TINT, Ink.TINT) if box.is_heading else (Ink.PAPER, Ink.MUTED)
    inset = 0 if box.is_heading else size.length(PADDING)
    look = f'{_preset("rect")}{_fill(fill)}<a:ln w="{size.length(1)}">{_fill(border)}</a:ln>'
    text = (
        "<wps:txbx><w:txbxContent/></wps:txbx>"
        f'<wps:bodyPr vert="{"vert270" if box.upright else "horz"}" wrap="square" lIns="{inset}" tIns="0" '
        f'rIns="{inset}" bIns="0" anchor="ctr"><a:noAutofit/></wps:bodyPr>'
    )
    return _shape(number, "Box", map(size.length, (box.x, box.y, box.width, box.height)), look, text)


def _arrow(number: int, points: Arrow, size: Fit) -> BaseOxmlElement:
    across, down = ([size.length(each) for each in axis] for axis in zip(*points, strict=True))
    left, top = min(across), min(down)
    width, height = max(across) - left, max(down) - top
    if len(points) == 2:  # these all point down or to the right
        outline = _preset("straightConnector1")
    else:
        start, *rest = (f'<a:pt x="{x - left}" y="{y - top}"/>' for x, y in zip(across, down, strict=True))
        path = f"<a:moveTo>{start}</a:moveTo>" + "".join(f"<a:lnTo>{point}</a:lnTo>" for point in rest)
        outline = (
            f'<a:custGeom><a:avLst/><a:pathLst><a:path w="{width}" h="{height}" fill="none">{path}</a:path>'
            "</a:pathLst></a:custGeom>"
        )
    line = f'<a:ln w="{size.length(1.5)}">{_fill(Ink.MUTED)}<a:tailEnd type="triangle"/></a:ln>'
    return _shape(number, "Arrow", (left, top, width, height), f"{outline}<a:noFill/>{line}", "<wps:bodyPr/>")


def _shape(number: int, kind: str, place: Iterable[int], look: str, text: str) -> BaseOxmlElement:
    x, y, width, height = place
    extent = f'cx="{width}" cy="{height}"'
    return parse_xml(
        f'<w:drawing {nsdecls("w", "wp", "a")} xmlns:wps="{_SHAPES}">'
        f'<wp:anchor distT="0" distB="0" distL="0" distR="0" simplePos="0" relativeHeight="{number}" '
        'behindDoc="0" locked="0" layoutInCell="1" allowOverlap="1"><wp:simplePos x="0" y="0"/>'
        f'<wp:positionH relativeFrom="column"><wp:posOffset>{x}</wp:posOffset></wp:positionH>'
        f'<wp:positionV relativeFrom="paragraph"><wp:posOffset>{y}</wp:posOffset></wp:positionV>'
        f'<wp:extent {extent}/><wp:wrapNone/><wp:docPr id="{number}" name="{kind} {number}"/>'
        f'<wp:cNvGraphicFramePr/><a:graphic><a:graphicData uri="{_SHAPES}"><wps:wsp><wps:cNvSpPr/>'
        f'<wps:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {extent}/></a:xfrm>{look}</wps:spPr>{text}'
        "</wps:wsp></a:graphicData></a:graphic></wp:anchor></w:drawing>"
    )


def _preset(name: str) -> str:
    return f'<a:prstGeom prst="{name}"><a:avLst/></a:prstGeom>'


def _fill(ink: Ink) -> str:
    return f'<a:solidFill><a:srgbClr val="{colour(ink)}"/></a:solidFill>'
