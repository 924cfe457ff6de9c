"""What a team sends to a journal: a Word file, the diagram and the data, all as of one moment."""

from dataclasses import dataclass
from typing import IO

from screening.formats.writers.word import write_docx
from screening.models.projects import Membership
from screening.queries.finishing.methods import methods
from screening.queries.finishing.report import report
from screening.queries.finishing.submission import data
from screening.queries.finishing.submission.manuscript import manuscript
from screening.queries.finishing.submission.reports import report_lists
from screening.queries.snapshot import snapshot
from screening.rules.figures.flow_diagram import draw_flow
from screening.rules.figures.png import to_png
from screening.rules.figures.svg import to_svg

WORD_FILE = "methods-and-appendices.docx"


@dataclass(frozen=True)
class Submission:
    is_draft: bool
    word_file: bytes
    others: dict[str, IO[bytes] | bytes]

    @property
    def files(self) -> list[tuple[str, IO[bytes] | bytes]]:
        """A table has no other place to say that it is a draft than its name."""
        files = {WORD_FILE: self.word_file} | self.others
        return [("draft-" * self.is_draft + name, content) for name, content in files.items()]


def submission(lead: Membership, only_word_file: bool = False) -> Submission:
    others: dict[str, IO[bytes] | bytes] = {}
    with snapshot():
        found = report(lead)
        text = methods(lead, found)
        lists = report_lists(lead.project, found)
        if not only_word_file:
            others |= data.tables(lead, found, lists, text)
    if not only_word_file:
        drawing = draw_flow(found.flow)
        others |= {"prisma.svg": to_svg(drawing).encode(), "prisma.png": to_png(drawing)}
    document = manuscript(lead.project, found, lists, text)
    return Submission(bool(found.flow.open_points), write_docx(document), others)
