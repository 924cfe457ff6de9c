"""Sets a document's blocks on pages."""

from datetime import UTC, datetime
from io import BytesIO

from docx.enum.section import WD_ORIENTATION
from docx.enum.text import WD_COLOR_INDEX
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Emu, Mm
from docx.table import _Cell, _Row
from docx.text.paragraph import Paragraph

from ...document import Block, Bullets, Cell, Document, Figure, Gap, Heading, Prose, Table, Verbatim
from . import diagram
from .styles import CELL, COLUMN_HEADING, DIAGRAM, NUMBER, VERBATIM, blank_document
from .text import add_text, safe

_MARGIN = Mm(22)
_LONGEST_PROPERTY = 255
_LONGEST_UNSPLIT_ROW = 1500  # characters. Word cuts off a row that may not split and is taller than a page


class Pages:
    def __init__(self, document: Document) -> None:
        self._file, self._tables = blank_document(), 0
        about = self._file.core_properties
        about.title, about.author, about.comments = safe(document.title)[:_LONGEST_PROPERTY], "", ""
        about.created = about.modified = datetime.now(UTC)
        [section] = self._file.sections
        add_text(section.header.paragraphs[0], document.warning)
        page_number = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
        [footer] = section.footer.paragraphs
        page_number.append(footer.add_run("1").element)
        footer._p.append(page_number)

        before: Block | None = None
        for block in document.blocks:
            if before is None or isinstance(before, Figure) or isinstance(block, Figure):
                self._begin_section(block, is_first=before is None)
            self._add(block)
            before = block

    def saved(self) -> bytes:
        self._file.save(data := BytesIO())
        return data.getvalue()

    def _begin_section(self, block: Block, is_first: bool) -> None:
        section = self._file.sections[0] if is_first else self._file.add_section()
        is_figure = isinstance(block, Figure)
        width, height = diagram.fit(block.layout).page if isinstance(block, Figure) else diagram.A4
        section.page_width, section.page_height = Emu(width), Emu(height)
        section.orientation = WD_ORIENTATION.LANDSCAPE if width > height else WD_ORIENTATION.PORTRAIT
        margin = diagram.MARGIN if is_figure else _MARGIN
        section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = margin
        section.header_distance = section.footer_distance = Emu(margin // 2)

    def _add(self, block: Block) -> None:
        match block:
            case Heading(text, level, on_new_page):
                heading = self._paragraph(text, f"Heading {level}" if level else "Title")
                heading.paragraph_format.page_break_before = on_new_page or None
            case Prose(text):
                self._paragraph(text)
            case Gap():
                _mark(self._file.add_paragraph(), block)
            case Bullets(items):
                for item in items:
                    self._paragraph(item, "List Bullet")
            case Verbatim(text):
                self._paragraph(text, VERBATIM)
            case Table():
                self._table(block)
            case Figure(caption, layout):
                diagram.add_diagram(self._file.add_paragraph(style=DIAGRAM), layout, diagram.fit(layout))
                self._paragraph(caption, "Caption")

    def _paragraph(self, text: str, style: str | None = None) -> Paragraph:
        add_text(paragraph := self._file.add_paragraph(style=style), text)
        return paragraph

    def _table(self, block: Table) -> None:
        self._tables += 1
        caption = self._paragraph(f"Table {self._tables}. {block.caption}", "Caption")
        caption.paragraph_format.keep_with_next = True
        table = self._file.add_table(0, len(block.columns), "Table Grid")
        table.autofit = False  # or one long word would push the table off the page
        room = diagram.A4[0] - 2 * _MARGIN
        for column, share in zip(table.columns, block.columns.values(), strict=True):
            column.width = Emu(room * share // sum(block.columns.values()))
        headings = table.add_row()
        _set(headings, "w:tblHeader")  # repeats on every page
        for cell, heading in zip(headings.cells, block.columns, strict=True):
            _fill(cell, heading, COLUMN_HEADING)
        for values in block.rows:
            row = table.add_row()
            if sum(len(str(value)) + 40 * str(value).count("\n") for value in values) < _LONGEST_UNSPLIT_ROW:
                _set(row, "w:cantSplit")
            for cell, value in zip(row.cells, values, strict=True):
                _fill(cell, value, NUMBER if isinstance(value, int) else CELL)
        self._file.add_paragraph(style=CELL)  # a table has no space after it


def _set(row: _Row, flag: str) -> None:
    row._tr.get_or_add_trPr().append(OxmlElement(flag))


def _fill(cell: _Cell, value: Cell, style: str) -> None:
    [paragraph] = cell.paragraphs
    paragraph._p.style = style  # by its id, since finding it by name would take most of a long table's time
    if isinstance(value, Gap):
        _mark(paragraph, value)
    else:
        add_text(paragraph, f"{value:,}" if isinstance(value, int) else value)


def _mark(paragraph: Paragraph, gap: Gap) -> None:
    for run in add_text(paragraph, f"[{gap.text}]"):
        run.font.highlight_color = WD_COLOR_INDEX.YELLOW
