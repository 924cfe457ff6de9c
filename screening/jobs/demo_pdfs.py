"""Give each of the demo's full texts a made-up PDF, once."""

import ctypes
import textwrap
from io import BytesIO

import pypdfium2
from pypdfium2 import raw

from screening.actions.full_text.files import attach
from screening.actions.importing.demo import MAKE_PDFS
from screening.models.full_texts import FullTextFile, sought
from screening.rules.demo_reports import demo_report
from screening.workers.leases import Lease
from screening.workers.turns import Turn

WIDTH, HEIGHT, MARGIN = 595, 842, 60  # A4, in points
# A font, its size, and how many letters fit on a line.
HEADING, BODY = (b"Helvetica-Bold", 15, 58), (b"Helvetica", 11, 88)


def run(lease: Lease) -> None:
    project = lease.job.project
    had_one = FullTextFile.with_removed.filter(project=project).values("citation")
    turn = Turn(MAKE_PDFS, project)
    for full_text in project.full_texts.filter(sought()).exclude(pk__in=had_one).select_related("citation"):
        citation = full_text.citation
        if pages := demo_report(citation.source_id, citation.title, citation.abstract):
            attach(project, None, citation, _pdf(pages), f"{citation.source_id}.pdf")
            if turn.gives_way():
                return


def _pdf(pages: list[list[tuple[str, str]]]) -> BytesIO:
    file = BytesIO()
    with pypdfium2.PdfDocument.new() as document:
        for sections in pages:
            page, y = document.new_page(WIDTH, HEIGHT), float(HEIGHT - MARGIN)
            for section in sections:
                for words, (font, size, letters) in zip(section, (HEADING, BODY), strict=True):
                    for line in textwrap.wrap(words, letters):
                        y -= 1.4 * size
                        text = raw.FPDFPageObj_NewTextObj(document, font, size)
                        encoded = ctypes.create_string_buffer(f"{line}\0".encode("utf-16-le"))
                        raw.FPDFText_SetText(text, ctypes.cast(encoded, raw.FPDF_WIDESTRING))
                        raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, MARGIN, y)
                        raw.FPDFPage_InsertObject(page, text)
                    y -= size
            page.gen_content()
        document.save(file)
    file.seek(0)
    return file
