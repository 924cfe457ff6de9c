"""Small PDFs, written by hand so that a test can choose every line's size and place."""

import textwrap
from typing import NamedTuple

WIDTH, HEIGHT, MARGIN = 595, 842, 50
PROSE = (
    "Adults were recruited from twelve clinics and followed for one year. Those who collected the outcomes "
    "did not know to which group anyone belonged. The groups were alike at the start, and few were lost."
)
# Codes 1 to 3 of the fonts are the ligatures and the Greek beta.
_SPECIAL = str.maketrans({"ﬁ": "\x01", "ﬂ": "\x02", "β": "\x03"})
_ENCODING = "<</BaseEncoding/WinAnsiEncoding/Differences[1/fi/fl/beta]>>"


class Text(NamedTuple):
    """A paragraph. It wraps by itself, and at each newline."""

    words: str
    size: float = 10
    bold: bool = False
    small_capitals: bool = False
    space_before: float = 8
    mark: str = ""  # of a footnote, raised after the last line


def article(title, *, doi="", authors="A. Marlowe, B. Okafor and C. Lindqvist", body=PROSE, pages=2):
    """The bytes of an ordinary journal article."""
    head = "Journal of Made-up Trials 2019; 12: 101-109" + (f"  https://doi.org/{doi}" if doi else "")
    first = [Text(head, 8), Text(title, 18, bold=True), Text(authors, 11), Text("Abstract", bold=True), body]
    return pdf(first, *([f"Page {number}", PROSE] for number in range(2, pages + 1)))


def pdf(*pages, trailer="", padding=0):
    """Each page is a list of paragraphs, as Text or strings. Padding adds bytes that no page uses."""
    kids = " ".join(f"{6 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>".encode(),
        f"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding{_ENCODING}>>".encode(),
        f"<</Type/Font/Subtype/Type1/BaseFont/Helvetica-Bold/Encoding{_ENCODING}>>".encode(),
        _stream(b" " * padding),
    ]
    for page in pages:
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {WIDTH} {HEIGHT}]/Contents {len(objects) + 2} 0 R"
            "/Resources<</Font<</F0 3 0 R/F1 4 0 R>>>>>>".encode()
        )
        objects.append(_stream(_drawn(page)))
    data, table = bytearray(b"%PDF-1.4\n"), "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(data):010} 00000 n \n"
        data += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    count = len(objects) + 1
    ending = f"xref\n0 {count}\n{table}trailer\n<</Size {count}/Root 1 0 R{trailer}>>\n"
    return bytes(data) + f"{ending}startxref\n{len(data)}\n%%EOF\n".encode()


def scanned(pages=2):
    return pdf(*[[]] * pages)


def locked():
    keys = f"/O<{'ab' * 32}>/U<{'cd' * 32}>"
    return pdf([PROSE], trailer=f"/Encrypt<</Filter/Standard/V 1/R 2/P -4{keys}>>/ID[<01><01>]")


def damaged():
    return article("A download that was cut short")[:700]


def web_page():
    return b"<!DOCTYPE html>\n<html><head><title>Sign in</title></head><body>Sign in to read.</body></html>"


def _stream(content):
    return b"<</Length %d>>\nstream\n%s\nendstream" % (len(content), content)


def _drawn(page):
    drawn, y = [], HEIGHT - MARGIN
    for paragraph in page:
        text = Text(paragraph) if isinstance(paragraph, str) else paragraph
        y -= text.space_before
        width = int((WIDTH - 2 * MARGIN) / (0.58 * text.size))
        for line in (line for part in text.words.split("\n") for line in textwrap.wrap(part, width)):
            y -= 1.2 * text.size
            runs = [(line, text.size)]
            if text.small_capitals:
                runs = [(letter.upper(), text.size * (0.78 if letter.islower() else 1)) for letter in line]
            shown = " ".join(f"/F{text.bold:d} {size:.1f} Tf <{_hex(run)}> Tj" for run, size in runs)
            drawn.append(f"BT {MARGIN} {y:.1f} Td {shown} ET")
        if text.mark:
            raised = f"/F0 {0.7 * text.size:.1f} Tf {0.35 * text.size:.1f} Ts <{_hex(text.mark)}> Tj 0 Ts"
            drawn[-1] = f"{drawn[-1].removesuffix('ET')}{raised} ET"
    return "\n".join(drawn).encode()


def _hex(words):
    return words.translate(_SPECIAL).encode("cp1252", "replace").hex()
