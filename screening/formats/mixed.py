"""Noticing that files of different formats were joined. A file has one reader, which passes over the rest."""

import re
from collections.abc import Iterator

from .readers import (
    bibtex,
    cochrane_text,
    delimited,
    embase_rows,
    endnote_tagged,
    endnote_xml,
    labelled_text,
    medline,
    ovid_tagged,
    pmid_list,
    pubmed_text,
    pubmed_xml,
    refworks,
    ris,
    web_of_science,
)
from .source import Source
from .tables.headers import SURE, header_score

# What only one format has at the start of a line.
_AT_LINE_START = {
    bibtex.NAME: r"@[A-Za-z]{2,30}\{[^\s{},]{0,200},|[ \t]{0,16}title ?= ?\{",
    cochrane_text.NAME: r"Record #[0-9]+ of [0-9]+\s{1,4}[A-Z]{2}: |ID: CN-[0-9]",
    embase_rows.NAME: r'"AUTHOR NAMES"[,;\t]"(?![A-Z ]+")',
    endnote_tagged.NAME: r"%[0T] \S.*\n%[A-Z0-9] ",
    labelled_text.NAME: r"(?:Title|TITLE) *\n[ \t]+\S",
    medline.NAME: r"PMID- ?[0-9]|OWN - [A-Z]|PMC - PMC",
    ovid_tagged.NAME: r"<[0-9]+\.? ?> *\n{1,3}(?:UI  - |VN  - Ovid)|(?:ER  -\s{1,9})?VN  - Ovid",
    pmid_list.NAME: r"(?:[0-9]{7,8}\n){3}",
    pubmed_text.NAME: r"\n(?:DOI: \S+\n)?(?:PMCID: \S+\n)?PMID: [0-9]+(?: +\[.*\])?\n\n",
    refworks.NAME: r"RT [A-Z][a-z].{0,30}\n[A-Z][A-Z0-9] [^ -]|A1 [^ -].*\nT1 [^ -]",
    web_of_science.NAME: r"PT [A-Z] *\n[A-Z]{2} [^ -]",
}
# Each pattern starts with fixed text, which makes the search fast.
_MARKS = [
    (
        re.compile("\n(?:" + "|".join(f"({mark})" for mark in _AT_LINE_START.values()) + ")"),
        [*_AT_LINE_START],
    ),
    (re.compile(r"(TY(?:  | (?<=\nTY ))- +[A-Z]{3,7} *\n)"), [ris.NAME]),
    (
        re.compile(r"<(?:(Pubmed(?:Book)?Article[\s>])|(records>\s{0,40}<record[\s>]))"),
        [pubmed_xml.NAME, endnote_xml.NAME],
    ),
]
_TITLE_COLUMN = re.compile(r'itle"?(?:([,;\t|])(?! )|\n)')
_OVERLAP = 4000


def note_other_formats(source: Source, own: str) -> None:
    if source.is_container or source.is_even_table:
        return
    first_lines: dict[tuple[str, str], int] = {}
    for line, text in _windows(source):
        for at, name, separator in _marks(text):
            if own == ris.NAME and text.startswith("\nVN  - ", at) and (line or at):
                # RIS may hold Ovid's first tag too, but not at the file's start or after an end tag.
                continue
            if (name, separator) not in first_lines:
                first_lines[name, separator] = line + text.count("\n", 0, at + 1)
    is_mixed_table = sum(name == delimited.NAME for name, _ in first_lines) > 1
    for (name, _), line in first_lines.items():
        if name != own:
            remark = f"The text here looks like {name}, but the file was read as {own}."
        elif name == delimited.NAME and is_mixed_table:
            remark = "The file's tables have different separators, and only one was used."
        else:
            continue
        source.note(line, f"{remark} Citations may be missing: import each part as a file of its own.")


def _windows(source: Source) -> Iterator[tuple[int, str]]:
    """The text in overlapping pieces, each with the line that it starts on."""
    line, rest = 0, "\n"
    for chunk in source.chunks():
        text = rest + chunk
        yield line, text
        rest = text[-_OVERLAP:]
        line += text.count("\n", 0, len(text) - len(rest))
    yield line, rest + "\n\n"


def _marks(text: str) -> Iterator[tuple[int, str, str]]:
    """The place and format of each mark and, for a table's header, its separator."""
    for pattern, names in _MARKS:
        for found in pattern.finditer(text):
            yield found.start(), names[(found.lastindex or 1) - 1], ""
    end = 0
    for found in _TITLE_COLUMN.finditer(text):
        if found.start() < end:
            continue
        start, end = text.rfind("\n", 0, found.start()) + 1, text.find("\n", found.start())
        if end < 0:
            return
        for separator in found[1] or ",;\t|":
            cells = re.split(f"[{separator}](?! )", text[start:end][:_OVERLAP])
            if header_score(cells) >= SURE:
                yield start, delimited.NAME, separator
