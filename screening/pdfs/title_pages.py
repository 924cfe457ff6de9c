"""The parts of a document's first pages: headings, labels, DOIs and cover sheets."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import pairwise

from screening.pdfs.contents import Line
from screening.rules.duplicates.text import words

MIN_TITLE_WORDS = 5  # a shorter heading is more often a journal's name or a section's
MAX_HEADINGS = 40
MAX_HEADING_LINES = 10
MAX_LABEL_WORDS = 8
MAX_COVER_LETTERS = 2_000
MIN_NUMBERED_LINES = 8


class Kind(StrEnum):
    """Documents that repeat the title of another."""

    ERRATUM = "a correction"
    RETRACTION = "a retraction notice"
    REPLY = "a reply"
    SUPPLEMENT = "a supplement"
    COMMENT = "a comment"
    PROTOCOL = "a protocol"
    ABSTRACT = "a meeting abstract"


_KINDS = {
    Kind.ERRATUM: r"(?:(?:author|publisher)\W?s? )?(?:errat(?:um|a)|corrections?|corrigend(?:um|a)|addendum)"
    r"|department of error",
    Kind.RETRACTION: r"(?:notice of )?retraction(?: not(?:e|ice))?|expression of concern",
    Kind.REPLY: r"(?:(?:the )?authors?\W?s? |in )?(?:reply|response)|re(?=:)",
    Kind.SUPPLEMENT: r"(?:(?:online|web|electronic|data)\W(?:only )?)?"
    r"(?:supplement(?:a(?:l|ry))?(?! \d| article| paper)|e?appendi(?:x|ces))"
    r"|supporting information|additional file"
    r"|peer review (?:file|history|report)|reporting summary|\w+(?: \d+)? checklist",
    Kind.COMMENT: r"(?:invited |editorial )?comment(?:s|ary)?|letters?(?: to the editors?)?|editorial",
    Kind.PROTOCOL: r"(?:an? )?(?:(?:clinical )?(?:study|trial|research|review) )?protocol"
    r"|statistical analysis plan",
    Kind.ABSTRACT: r"(?:meeting|conference|congress|poster|oral) (?:abstract|presentation|session)s?"
    r"|poster|abstracts",
}
_KIND_AT_START = {kind: re.compile(rf"\W*(?:{start})\b", re.I) for kind, start in _KINDS.items()}
# These give a document away wherever on the page a line starts with them.
_TELLTALES = {
    Kind.ERRATUM: re.compile(r"(?:Correction|Erratum|Corrigendum) (?:to|for)\b|This (?:article )?corrects"),
    Kind.SUPPLEMENT: re.compile(
        r"(?:This appendix|Supplement to:|(?:e|Supplementa(?:l|ry) )(?:Table|Figure) S?1(?:[.:] | )[A-Z]"
        r"|(?:Table|Figure|Fig\.) S1(?:[.:] | )[A-Z])"
    ),
}
_SECTION = re.compile(
    r"(?:(?:original|research|review|brief|short|special|clinical|case|full|length|regular|systematic|open"
    r"|article|paper|report|investigation|contribution|communication|access|study|trial|protocol|title)s?)+"
)
_BANNER = re.compile(
    r"journal|annals|archives of|proceedings|transactions|bulletin|revista|zeitschrift|universit|library"
    r"|repository|manuscript|pre-?proof|preprint|public access|contents lists|issn|www\.|https?:|©|\bdoi\b",
    re.I,
)
_MASTHEAD = re.compile(r"(?i)contents lists available|journal home ?page")
_COVER = re.compile(
    r"inter-?library|document (?:delivery|supply)|repository|downloaded|terms (?:and|&) conditions"
    r"|terms of use|copyright (?:notice|warning|law)|to cite this|(?:accepted|author) manuscript|pre-?proof",
    re.I,
)
_DOI = re.compile(r"10\.\d{4,9}/ ?[^\s\"]+")
_OF_DATA = re.compile(r"zenodo|dryad|figshare|osf\.io")
_REFERENCE = re.compile(r"(?:\[\d{1,3}\]|\d{1,3}\.) +\w|(?:references|bibliography|literature cited)$", re.I)
_LINE_NUMBERS = (re.compile(r"^(\d{1,3})(?: |$)"), re.compile(r" (\d{1,3})$"))
_DASHES = str.maketrans("‐‑‒–−", "-----")


def letters_of(text: str) -> str:
    """Without spaces, which a PDF does not store, or the hyphens that end its lines."""
    return "".join(words(text))


def kind_named_by(text: str) -> tuple[Kind | None, str]:
    """The kind that a label or a title starts with, and what follows."""
    for kind, start in _KIND_AT_START.items():
        if found := start.match(text):
            return kind, text[found.end() :]
    return None, text


def joined(lines: list[Line]) -> str:
    return "".join(line.text + ("" if re.search(r"\w-$", line.text) else " ") for line in lines).strip()


@dataclass(eq=False)
class Block:
    """Lines that follow each other in the same type."""

    lines: list[Line]

    @cached_property
    def text(self) -> str:
        return joined(self.lines)

    @cached_property
    def size(self) -> float:
        return max(line.size for line in self.lines)

    @property
    def top(self) -> float:
        return self.lines[0].top

    @cached_property
    def is_banner(self) -> bool:
        """The name of a journal or a library, or of a section such as "Original article"."""
        is_short = len(self.text.split()) <= 2 * MIN_TITLE_WORDS
        # Spaced-out letters come apart at random.
        names_one = _BANNER.search(self.text) or "journalof" in letters_of(self.text)
        return is_section(self.text) or (is_short and bool(names_one))

    @property
    def could_be_title(self) -> bool:
        # Scripts written without spaces have few words, but several bytes a character.
        is_long = len(self.text.split()) >= MIN_TITLE_WORDS or len(self.text.encode()) > 50
        return is_long and not self.is_banner

    def adjoins(self, below: "Block") -> bool:
        return 0 < below.top - self.lines[-1].top <= 2.6 * max(self.size, below.size)


def is_section(text: str) -> bool:
    return bool(_SECTION.fullmatch(letters_of(text)))


class Page:
    def __init__(self, lines: list[Line], body_size: float) -> None:
        self.lines, self.body_size = _unnumbered(_whole_lines(lines)), body_size
        self.blocks = _blocks(self.lines)
        self.text = joined(self.lines)
        self.words = words(self.text)
        self.letters = "".join(self.words)

    @cached_property
    def headings(self) -> list[Block]:
        """The largest first. In a typescript nothing stands out, so the page's first words count too."""
        first = next((block for block in self.blocks if not block.is_banner and self.is_legible(block)), None)
        found = [
            block
            for block in self.blocks
            if len(block.lines) <= MAX_HEADING_LINES and (block is first or self.stands_out(block))
        ]
        return sorted(found, key=lambda block: -block.size)[:MAX_HEADINGS]

    def stands_out(self, block: Block) -> bool:
        is_marked = block.lines[0].bold or block.text.isupper()
        return block.size >= 1.12 * self.body_size or (is_marked and self.is_legible(block))

    def is_legible(self, block: Block) -> bool:
        return block.size >= 0.97 * self.body_size

    def below(self, block: Block) -> list[Block]:
        """Nearest first. A file need not hold its text in the order in which it is read."""
        return sorted(
            (other for other in self.blocks if other.top > block.lines[-1].top), key=lambda b: b.top
        )

    def above(self, block: Block) -> list[Block]:
        return sorted((other for other in self.blocks if other.top < block.top), key=lambda b: -b.top)

    def names_journal(self, block: Block) -> bool:
        """It does if the journal's home page is beside it, or a line repeats it with a volume and year."""
        beside = [*self.above(block)[:1], *self.below(block)[:1]]
        if block.is_banner or any(_MASTHEAD.match(other.text) for other in beside):
            return True
        cited = re.compile(rf"{letters_of(block.text)}(?:vol(?:ume)?)?\d{{0,4}}(?:19|20)\d\d")
        return any(cited.match(letters_of(line.text)) for line in self.lines if line not in block.lines)

    def without_logo(self, text: str) -> str:
        """A journal's name may open the title's line. The page then repeats it with a year and volume."""
        parts = text.split(" ")
        for count in range(min(4, len(parts) - 1), 1, -1):
            if re.search(rf"{re.escape(' '.join(parts[:count]))}\.? (?:19|20)\d\d; ?\d", self.text):
                return " ".join(parts[count:])
        return text

    def kinds(self, title: Block | None = None) -> set[Kind]:
        """What the labels around a title, or anywhere on a page without one, say that the document is."""
        near = self.blocks
        if title:
            large = [block for block in self.blocks if block.size >= title.size > 1.12 * self.body_size]
            after = [block for block in self.below(title)[:3] if self.is_legible(block)]
            near = [block for block in [*self.above(title)[:4], *after, *large] if block is not title]
        found = {kind for kind, start in _TELLTALES.items() for line in self.lines if start.match(line.text)}
        for block in near:
            labels = block.lines if len(block.lines) <= 3 else block.lines[:1]
            found.update(filter(None, (_label(line.text) for line in labels)))
        return found

    def is_cover_for(self, title_letters: str) -> bool:
        """Whether it may stand before the article: it says little, and names no other."""
        others = [
            block
            for block in self.headings
            if self.stands_out(block) and block.could_be_title and not _COVER.search(block.text)
            if title_letters not in letters_of(block.text)
        ]
        names_it = title_letters in self.letters
        if len(self.letters) > MAX_COVER_LETTERS or self.kinds() or (others and not names_it):
            return False
        return bool(_COVER.search(self.text)) or (not others and (names_it or len(self.letters) < 200))

    @cached_property
    def dois(self) -> set[str]:
        """Those that may be the document's own: not those in a list of references."""
        found, references = set(), None
        for line, following in zip(self.lines, [*self.lines[1:], None], strict=False):
            if _REFERENCE.match(line.text) and line.size <= 1.5 * self.body_size:
                references = line
            elif references and _ends_references(references, line):
                references = None
            elif references:
                references = line
            if not references:
                found |= _dois(line.text, following.text if following else "")
        return {doi for doi in found if not _OF_DATA.search(doi)}


def pages_of(first_pages: list[list[Line]]) -> list[Page]:
    sizes: Counter[float] = Counter()
    for line in (line for page in first_pages for line in page):
        sizes[line.size] += len(line.text)
    body_size = max(sizes, key=lambda size: sizes[size], default=0)
    return [Page(lines, body_size) for lines in first_pages]


def _label(text: str) -> Kind | None:
    if re.search(r"\b[A-Z] [A-Z]", text) and text.isupper():  # spaced out, as in "E R R A T U M"
        squeezed = text.replace(" ", "")
        for spaced, start in _KINDS.items():
            if re.match(start.replace(" ", ""), squeezed, re.I):
                return spaced
    kind, rest = kind_named_by(text)
    introduces = re.match(r"\s*(?::|(?:to|on|for)\b)", rest)
    return kind if text[:1].isupper() and (introduces or len(text.split()) <= MAX_LABEL_WORDS) else None


def _ends_references(last: Line, line: Line) -> bool:
    return line.size > 1.1 * last.size or not -1 < line.top - last.top < 2.5 * last.size


def _dois(text: str, following: str) -> set[str]:
    """One that ends its line is given both as it stands and with the next line's first word."""
    text = unicodedata.normalize("NFKC", text).translate(_DASHES).lower()
    run_on = text + "".join(following.lower().split()[:1])
    found = {doi.replace(" ", "") for version in (text, run_on) for doi in _DOI.findall(version)}
    return {doi.rstrip(".,;:)]") for doi in found}


def _whole_lines(lines: list[Line]) -> list[Line]:
    """PDFium ends a line at a superscript."""
    whole: list[Line] = []
    for line in lines:
        if whole and abs(line.top - whole[-1].top) < 0.5 * max(line.size, whole[-1].size):
            last = whole[-1]
            if min(len(line.text), len(last.text)) <= 3 or abs(line.size - last.size) < 0.1 * last.size:
                whole[-1] = max(last, line, key=lambda part: len(part.text))._replace(
                    text=joined([last, line])
                )
                continue
        whole.append(line)
    return whole


def _unnumbered(lines: list[Line]) -> list[Line]:
    """A manuscript's line numbers come before or after the words, as its program wrote them."""
    for pattern in _LINE_NUMBERS:
        numbers = [int(found[1]) for line in lines if (found := pattern.search(line.text))]
        in_order = sum(0 < later - earlier <= 3 for earlier, later in pairwise(numbers))
        if in_order >= max(MIN_NUMBERED_LINES, 0.7 * len(lines)):
            bare = (line._replace(text=pattern.sub("", line.text)) for line in lines)
            return [line for line in bare if line.text and not line.text.isdigit()]
    return lines


def _blocks(lines: list[Line]) -> list[Block]:
    blocks: list[Block] = []
    for line in lines:
        if blocks and _continues(blocks[-1].lines[-1], line):
            blocks[-1].lines.append(line)
        else:
            blocks.append(Block([line]))
    return blocks


def _continues(last: Line, line: Line) -> bool:
    small, large = sorted([last.size, line.size])
    in_capitals = last.text.isupper() and line.text.isupper()  # small capitals mix two sizes
    is_alike = small >= (0.74 if in_capitals else 0.96) * large and last.bold == line.bold
    return is_alike and 0 < line.top - last.top <= 1.7 * large
