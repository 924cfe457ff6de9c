"""A plain look, all in styles, so that authors can change it to a journal's."""

from docx import Document as new_document
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor
from docx.styles.style import ParagraphStyle

from screening.rules.figures.shapes import Ink

VERBATIM, CELL, NUMBER, COLUMN_HEADING, DIAGRAM = "Verbatim", "Cell", "CellNumber", "CellHeading", "Diagram"

# The size of the letters, and the space before and after, in points.
_SIZES = {
    "Normal": (10.5, 0, 8),
    "Title": (18, 0, 10),
    "Heading 1": (14, 18, 6),
    "Heading 2": (11.5, 12, 4),
    "Caption": (10, 10, 4),
    "Header": (10, 0, 0),
    "Footer": (9, 0, 0),
    VERBATIM: (9, 0, 8),
    CELL: (9, 2, 2),
    NUMBER: (9, 2, 2),
    COLUMN_HEADING: (9, 2, 2),
    DIAGRAM: (9, 0, 0),
}


def blank_document() -> Document:
    document = new_document()
    for name, (size, before, after) in _SIZES.items():
        if name not in document.styles:
            document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Normal"]
        style = document.styles[name]
        _set_font(style, "Courier New" if name == VERBATIM else "Arial", size)
        style.paragraph_format.space_before, style.paragraph_format.space_after = Pt(before), Pt(after)
        style.paragraph_format.line_spacing = 1.15 if name == "Normal" else 1
    document.styles[COLUMN_HEADING].font.bold = document.styles["Header"].font.bold = True
    document.styles[COLUMN_HEADING].paragraph_format.keep_with_next = True
    document.styles[VERBATIM].paragraph_format.widow_control = False  # so that it starts under its heading
    document.styles["Header"].font.color.rgb = colour(Ink.DOUBT)
    document.styles[NUMBER].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    for name in ("Header", "Footer"):
        document.styles[name].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    _modernise(document)
    return document


def colour(ink: Ink) -> RGBColor:
    return RGBColor.from_string(ink.value.removeprefix("#"))


def set_size(style: ParagraphStyle, points: float) -> None:
    """Right-to-left scripts have a size of their own."""
    style.font.size = Pt(points)
    properties = style.element.get_or_add_rPr()
    properties.remove_all("w:szCs")
    properties.sz.addnext(OxmlElement("w:szCs", {qn("w:val"): str(round(2 * points))}))


def _set_font(style: ParagraphStyle, name: str, size: float) -> None:
    properties = style.element.get_or_add_rPr()
    properties.remove_all("w:rFonts")  # a theme's font would outrank the one that is named
    style.font.name, style.font.color.rgb = name, RGBColor(0, 0, 0)
    properties.rFonts.set(qn("w:cs"), name)
    set_size(style, size)


def _modernise(document: Document) -> None:
    """The library's template opens in Word's compatibility mode, and has a preview of another document."""
    [mode] = document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']")
    mode.set(qn("w:val"), "15")
    relations = document.part.package.rels
    del relations[next(key for key, each in relations.items() if each.reltype == RELATIONSHIP_TYPE.THUMBNAIL)]
