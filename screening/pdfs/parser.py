"""The child process that runs PDFium. Each request and each answer is a line of JSON."""

import ctypes
import faulthandler
import json
import math
import os
import re
import signal
import statistics
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import pypdfium2
from pypdfium2 import raw

from screening.pdfs.contents import FIRST_PAGES, Contents, Line, Problem
from screening.pdfs.limits import MAX_PAGES, MAX_PARSING_SECONDS

MAX_CHARACTERS_A_PAGE = 20_000
MIN_LETTERS = 20  # fewer on every page make a scan
SAMPLES_A_LINE = 5
TAIL_BYTES = 65_536
# PDFium joins the halves of a word that a line's end broke, and marks the place.
_BREAKS = {0x2: "-", 0xFFFE: "-", 0xAD: "-"}


def parse(path: Path, first_pages: int = FIRST_PAGES) -> Contents:
    try:
        with pypdfium2.PdfDocument(path) as document:
            count = len(document)
            if count > MAX_PAGES:
                return Contents(count, problem=Problem.TOO_MANY_PAGES)
            if _is_cut_short(path):
                return Contents(problem=Problem.DAMAGED)
            pages = [list(_lines(document[number])) for number in range(min(count, first_pages))]
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        return Contents(problem=Problem.LOCKED if locked else Problem.DAMAGED)
    return Contents(count, pages, Problem.SCANNED if _is_scanned(pages) else None)


def _is_cut_short(path: Path) -> bool:
    """PDFium opens what is left of such a file, and a reviewer would miss its last pages."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - TAIL_BYTES))
        _, end, after = file.read().rpartition(b"%%EOF")
    return not end or b"endobj" in after


def _is_scanned(pages: list[list[Line]]) -> bool:
    """A library's stamp, the same on every page, is not the article's text."""
    texts = [{re.sub(r"[\W\d]", "", line.text) for line in page} for page in pages]
    stamps = set.intersection(*texts) if len(texts) > 1 else set()
    stamps = stamps if len(stamps) <= 3 else set()
    return all(sum(map(len, text - stamps)) < MIN_LETTERS for text in texts)


def _lines(page: pypdfium2.PdfPage) -> Iterator[Line]:
    characters = page.get_textpage()
    handle, height = characters.raw, page.get_height()
    count = min(characters.count_chars(), MAX_CHARACTERS_A_PAGE)
    codes = (raw.FPDFText_GetUnicode(handle, index) for index in range(count))
    text = "".join(_BREAKS.get(code) or _character(code) for code in codes)
    for line in re.finditer(r"[^\r\n]+", text):
        if letters := [index for index in range(*line.span()) if text[index].isalnum()]:
            step = math.ceil(len(letters) / SAMPLES_A_LINE)
            sizes, baselines, bold = zip(
                *(_type(handle, at) for at in letters[step // 2 :: step]), strict=True
            )
            size, top = statistics.median_high(sizes), height - statistics.median_high(baselines)
            end = line.end()
            for at in reversed(letters):  # past footnote marks, such as "1,2"
                mark_size, mark_baseline, _ = _type(handle, at)
                if mark_size >= 0.86 * size or height - mark_baseline >= top - 0.2 * size:
                    break
                end = at
            words = text[line.start() : end]
            yield Line(words.strip(), round(size, 1), round(top, 1), statistics.median_low(bold))


def _character(code: int) -> str:
    is_text = code in (0xA, 0xD) or 0x20 <= code < 0xD800 or 0xE000 <= code <= sys.maxunicode
    return chr(code) if is_text else " "


def _type(characters: object, index: int) -> tuple[float, float, bool]:
    """A character's size and baseline, and whether it is bold."""
    matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    font = ctypes.create_string_buffer(128)
    raw.FPDFText_GetMatrix(characters, index, matrix)
    raw.FPDFText_GetCharOrigin(characters, index, x, y)
    raw.FPDFText_GetFontInfo(characters, index, font, len(font), None)
    # Many programs set type at one point, and scale it.
    size = abs(raw.FPDFText_GetFontSize(characters, index)) * math.hypot(matrix.c, matrix.d)
    return size, y.value, bool(re.search(rb"(?i)bold|black|demi|[-.]bd?$|cmbx", font.value))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it ends with its input
    if hasattr(os, "nice"):
        os.nice(5)
    print(os.getpid(), flush=True)
    for request in sys.stdin:
        # So that it cannot hang for ever after its parent has been killed.
        faulthandler.dump_traceback_later(2 * MAX_PARSING_SECONDS, exit=True)
        path, first_pages = json.loads(request)
        contents = parse(Path(path), first_pages)
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(asdict(contents)), flush=True)


if __name__ == "__main__":
    main()
