from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import pytest
from docx.shared import Inches, Mm

from screening.formats.document import Bullets, Document, Gap, Heading, Prose, Table, Verbatim, with_diagram
from screening.formats.writers.word import write_docx
from screening.rules.figures.flow_layout import DRAFT, lay_out
from screening.rules.prisma_boxes import sections
from tests.rules.test_prisma import FLOW, OTHER, UPDATE
from tests.word import WordFile

HOSTILE = '</w:t><w:br/>&amp; {PAGE} =1+1 "中文" 😀\x00\x07\x1b\ud800\uffff\u202e.'
AS_SHOWN = '</w:t><w:br/>&amp; {PAGE} =1+1 "中文" 😀      .'


def diagram_of(flow):
    return WordFile(write_docx(with_diagram("Falls", flow)))


def assert_on_its_page(word):
    [page] = word.file.sections
    for shape in word.find("//wp:anchor"):
        x, y = (int(offset.text) for offset in shape.iterfind(".//{*}posOffset"))
        extent = shape.find("{*}extent")
        assert x + int(extent.get("cx")) <= page.page_width - page.left_margin - page.right_margin
        assert y + int(extent.get("cy")) <= page.page_height - page.top_margin - page.bottom_margin


@pytest.mark.parametrize("change", [{}, {"other_methods": OTHER}, UPDATE, UPDATE | {"other_methods": OTHER}])
def test_each_form_is_made_of_text_boxes_and_arrows_on_one_a4_page(change):
    flow = replace(FLOW, **change)
    data = write_docx(with_diagram("Falls", flow))
    word = WordFile(data)
    shown = [line for box in word.boxes for line in box if "(n = " in line]
    items = [item for section in sections(flow) for item in section.items]
    assert sorted(shown) == sorted(f"{item.label} (n = {item.number:,})" for item in items)
    assert len(word.find("//a:tailEnd")) == len(lay_out(flow).arrows)
    assert len(set(word.find("//wp:docPr/@id"))) == len(word.find("//wp:anchor"))
    assert not [name for name in ZipFile(BytesIO(data)).namelist() if name.endswith((".png", ".jpeg"))]
    assert (word.header, [DRAFT] in word.boxes) == ("", False)
    [page] = word.file.sections
    assert sorted([page.page_width, page.page_height]) == pytest.approx([Mm(210), Mm(297)], rel=0.001)
    assert_on_its_page(word)


@pytest.mark.parametrize(("sources", "is_legible"), [(60, True), (300, False)])
def test_the_page_grows_for_many_sources_as_far_as_word_allows(sources, is_legible):
    word = diagram_of(replace(FLOW, sources=[{"name": f"Source {n}", "count": 1} for n in range(sources)]))
    assert Mm(297) < word.file.sections[0].page_height <= Inches(22)
    assert (word.file.styles["Diagram"].font.size.pt >= 7) == is_legible
    assert_on_its_page(word)


def test_a_draft_says_so_in_the_diagram_and_on_every_page():
    word = WordFile(
        write_docx(with_diagram("Falls", replace(FLOW, assessed=None), [Prose("A")], [Prose("B")]))
    )
    assert [DRAFT] in word.boxes
    assert [section.header.paragraphs[0].text for section in word.file.sections] == [DRAFT] * 3


def test_any_text_stays_text_in_every_block():
    table = Table(HOSTILE, {HOSTILE: 1, "N": 1}, [[HOSTILE, 1200]])
    blocks = [Heading(HOSTILE), Prose(HOSTILE), Bullets([HOSTILE]), Verbatim(HOSTILE), Gap(HOSTILE), table]
    word = WordFile(write_docx(Document(HOSTILE * 20, blocks, HOSTILE)))
    assert [*word.paragraphs[:4], word.header] == [AS_SHOWN] * 5
    assert (word.gaps, word.tables) == ([f"[{AS_SHOWN}]"], {AS_SHOWN: [[AS_SHOWN, "1,200"]]})
    boxes = diagram_of(replace(FLOW, sources=[{"name": HOSTILE, "count": 1200}])).boxes
    assert any(f"{AS_SHOWN} (n = 1,200)" in box for box in boxes)


def test_a_strategy_keeps_its_lines_and_spaces():
    word = WordFile(
        write_docx(Document("", [Verbatim("1\texp Falls/\r\n2\t  fall*.ti,ab.\r\n\r\n3\t1 or 2")]))
    )
    assert word.paragraphs == ["1\texp Falls/\n2\t  fall*.ti,ab.\n\n3\t1 or 2"]


def test_arabic_and_hebrew_are_marked_to_read_from_the_right():
    word = WordFile(write_docx(Document("", [Prose("From قاعدة بيانات (n = 3) and מאגר מידע.")])))
    assert [run.text for run in word.find("//w:r[w:rPr/w:rtl]")] == ["قاعدة بيانات", "מאגר מידע"]
