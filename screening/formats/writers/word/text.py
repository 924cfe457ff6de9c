"""Puts any text into a paragraph, as text."""

import re

from docx.text.paragraph import Paragraph
from docx.text.run import Run

# What XML cannot hold, and what would turn the text after it back to front.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# Word puts Arabic or Hebrew words in the right order only in a run that is marked as right to left.
_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_RIGHT_TO_LEFT_WORDS = re.compile(rf"({_RIGHT_TO_LEFT}+(?:[ ,.:;-]+{_RIGHT_TO_LEFT}+)*)")


def safe(text: str) -> str:
    return _UNSAFE.sub(" ", "\n".join(text.splitlines()))


def add_text(paragraph: Paragraph, text: str) -> list[Run]:
    runs = []
    for place, part in enumerate(_RIGHT_TO_LEFT_WORDS.split(safe(text))):
        if part:
            runs.append(paragraph.add_run(part))
            if place % 2:
                runs[-1].font.rtl = True
    return runs
