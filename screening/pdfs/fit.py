"""How well one citation fits a document, leaving the other citations aside."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz import fuzz

from screening.pdfs.contents import Line
from screening.pdfs.title_pages import Block, Kind, Page, is_section, joined, kind_named_by, letters_of
from screening.rules.duplicates.text import words
from screening.rules.duplicates.titles import Likeness, Title, likeness

MAX_AUTHORS = 10  # that are looked for
MAX_MASTHEAD_LENGTH = 300  # in characters
MIN_MENTION_LETTERS = 25  # a shorter title may be on a page by chance
_NOTICES = {Kind.ERRATUM, Kind.RETRACTION, Kind.REPLY, Kind.SUPPLEMENT}  # which print the article's DOI
_LIGATURE = re.compile("ff[il]?|f[il]")
_NOT_NAMES = {"the", "and", "for", "van", "von", "der", "den", "del", "group", "study", "trial", "anonymous"}
_ENGLISH = {"the", "of", "and", "for", "with", "on", "to", "after", "among", "from"}
_FOREIGN = set(
    words("de del la el los en y con em da do com und der bei von mit et des les du di della van ve")
)
_NOT_SUBTITLE = re.compile(
    r"(?i)(?:abstract|summary|introduction|background|objectives?|keywords|by|authors?|received|published"
    r"|running|short title|doi)\b|.*(?:\b10\.\d{4}|@)"
)
_NAMES = re.compile(r"(?:(?:[A-ZÀ-Þ][\w.'’-]*|and|&|van|von|de|[\d*†‡]+)[\s,;·*†‡]*+)++")
_SUBTITLE_WORD = re.compile(r"\b(?:trial|study|protocol|review|analysis|results|report|part|follow)", re.I)


class Candidate(NamedTuple):
    """What matching needs of a citation."""

    key: int
    title: str
    doi: str = ""
    authors: Sequence[str] = ()
    year: int | None = None
    volume: str = ""
    pages: str = ""
    journal: str = ""


@dataclass
class Fit:
    candidate: Candidate
    resemblance: float = 0  # of its title to a heading, from 0 to 100
    is_mentioned: bool = False
    has_doi: bool = False
    has_author: bool = False
    has_title: bool = False  # its whole title is the document's
    kind: Kind | None = None  # what the document is, if the citation is not
    doubt: str = ""  # why a person must look, in words for them

    @property
    def score(self) -> float:
        """Orders suggestions, and no more."""
        title = 120 if self.has_title else max(self.resemblance, 60 * self.is_mentioned)
        return title + 40 * self.has_doi + 10 * self.has_author + 20 * (not self.doubt)


class _Place(NamedTuple):
    """Lines that might be the title, with what is left of their last block."""

    page: Page
    first: Block
    last: Block
    text: str
    rest: list[Line]
    label: str = ""


class Document:
    def __init__(self, pages: list[Page]) -> None:
        self.pages = pages
        self.dois = {doi for page in pages for doi in page.dois}
        self.words = {word for page in pages for word in page.words}
        self.places = [(place, letters_of(place.text)) for page in pages for place in _places(page)]
        front = next((page for page in pages if page.blocks), None)
        self.headings = [block for page in pages[:2] for block in _likeliest_titles(page)]
        self.heading = next((block.text for block in _likeliest_titles(front)), "") if front else ""
        self._resembled = [letters_of(block.text) for block in self.headings]

    def fit(self, candidate: Candidate) -> Fit:
        title, surnames = Title(candidate.title), _surnames(candidate)
        fit = Fit(
            candidate,
            resemblance=max((_resemblance(title.letters, letters) for letters in self._resembled), default=0),
            is_mentioned=len(title.letters) >= MIN_MENTION_LETTERS
            and any(title.letters in page.letters for page in self.pages),
            has_doi=bare(candidate.doi) in self.dois,
            has_author=any(_names(surnames, page.words) for page in self.pages),
        )
        for place in self._places_of(title, fit.has_doi):
            if not self._is_title(place, title, fit, surnames):
                continue
            fit.has_title, fit.kind = True, self._other_kind(place, title, fit)
            fit.doubt = f"It looks like {fit.kind}, not the article itself." if fit.kind else ""
            fit.doubt = fit.doubt or self._contradiction(place, fit, bool(surnames))
            return fit
        front = self.pages[0]
        kinds = front.kinds(next(iter(_likeliest_titles(front)), None)) | {own_kind(Title(self.heading))[0]}
        fit.kind = next((kind for kind in Kind if kind in kinds and kind != own_kind(title)[0]), None)
        if fit.kind:
            fit.doubt = f"It looks like {fit.kind}, not the article itself."
        elif fit.has_doi:
            fit.doubt = "It has this citation's DOI, but the titles are not the same."
        elif fit.is_mentioned:
            fit.doubt = "It contains this citation's title, but that may not be its own title."
        else:
            fit.doubt = "The titles are similar, but not the same."
        return fit

    def _places_of(self, title: Title, has_doi: bool) -> Iterator[_Place]:
        kind, about = own_kind(title)
        # A font may not say which letters its ligatures stand for.
        spellings = {
            title.letters,
            *title.versions,
            "".join(_LIGATURE.sub("", w) for w in title.text.split()),
        }
        for place, letters in self.places if title.letters else []:
            if letters in spellings:
                is_same = letters in title.versions or _same_quantities(title, Title(place.text))
            elif kind and letters == about:  # "Erratum" is a label above the title
                is_same = kind in place.page.kinds(place.first) or kind == kind_named_by(place.label)[0]
            else:
                is_near = has_doi and fuzz.ratio(letters, title.letters) >= 90
                is_same = is_near and likeness(title, Title(place.text)) == Likeness.SAME
            if is_same:
                yield place

    def _is_title(self, place: _Place, title: Title, fit: Fit, surnames: set[str]) -> bool:
        page, first = place.page, place.first
        if not all(cover.is_cover_for(title.letters) for cover in self.pages[: self.pages.index(page)]):
            return False
        below = [block for block in page.below(place.last) if not _translates(place.text, block.text)]
        following = [Block(place.rest)] if place.rest else below[:2]
        has_byline = any(_is_byline(block.lines[:2], surnames) for block in following)
        if place.rest and not (has_byline or _translates(place.text, joined(place.rest))):
            return False
        if place.text.endswith(":") or (not fit.has_doi and _has_subtitle(place, below, surnames)):
            return False
        if not fit.has_doi and _has_opening(place, title):
            return False
        is_vouched = fit.has_doi or (has_byline and bool(surnames))
        is_beyond_doubt = has_byline and surnames and page.stands_out(first) and _has_its_doi_alone(page, fit)
        for block in _competing_headings(place, title, surnames):
            if _is_name_of(fit.candidate.journal, block) or (is_beyond_doubt and _stands_apart(place, block)):
                continue
            # A journal's name may be the largest thing on the page, but another title may not.
            is_larger = block.size > 1.03 * first.size
            if block.could_be_title or (is_larger and not is_vouched):
                return False
            if not is_larger and _heads_another_item(place, block):
                return False
        return is_vouched or (page.stands_out(first) and title.distinctive)

    def _other_kind(self, place: _Place, title: Title, fit: Fit) -> Kind | None:
        kinds = place.page.kinds(place.first) | {kind_named_by(place.label)[0]}
        if any(
            re.search(r"(?i)\bprotocol\b", b.text) for b in place.page.below(place.last)[:1] if _is_short(b)
        ):
            kinds.add(Kind.PROTOCOL)
        kinds -= {own_kind(title)[0], Kind.PROTOCOL if "protocol" in title.letters else None}
        # A comment's or a protocol's own citation need not say what it is.
        if fit.has_doi and all(_overlap(doi, bare(fit.candidate.doi)) for doi in place.page.dois):
            kinds &= _NOTICES
        return next((kind for kind in Kind if kind in kinds), None)

    def _contradiction(self, place: _Place, fit: Fit, has_authors: bool) -> str:
        candidate, front = fit.candidate, self.pages[: self.pages.index(place.page) + 1]
        if any(bare(candidate.doi) in page.dois for page in front):
            return ""
        if candidate.doi and not fit.has_doi and any(page.dois for page in front):
            return "The title is the same, but the PDF has another DOI."
        if has_authors and not fit.has_author:
            return "The title is the same, but the PDF does not name this citation's authors."
        years = {int(word) for page in front for word in page.words if re.fullmatch(r"(19|20)[0-9]{2}", word)}
        if candidate.year and years and all(abs(year - candidate.year) > 1 for year in years):
            return "The title is the same, but the PDF is from another year."
        numbers = {*words(candidate.volume)[:1], *words(candidate.pages)[:1]}
        if len(numbers) == 2 and not fit.has_doi and numbers.isdisjoint(self.words):
            return "The title is the same, but the PDF shows neither this citation's volume nor its page."
        return ""


def bare(doi: str) -> str:
    return doi.lower().rstrip(".,;:)]")


def own_kind(title: Title) -> tuple[Kind | None, str]:
    """For "Correction to: Walking", its kind and the letters of the title that it is about."""
    kind, rest = kind_named_by(title.own)
    about = re.fullmatch(r"\s*(?:(?:to|on|for)\b:?|[:.–—-])(.+)", rest)
    return (kind, letters_of(about[1])) if kind and about else (None, "")


def _places(page: Page) -> Iterator[_Place]:
    for first in page.headings:
        opening = first.lines[0].text
        kind, after = kind_named_by(opening)
        is_label = is_section(opening) or (kind and len(after.split()) <= 1)
        for start in (0, 1) if is_label else (0,):
            lines, last = first.lines[start:], first
            label, shortest = opening if start else "", 1
            # A subtitle may be in other type, and a typescript's lines far apart.
            for following in [*page.below(first)[:3], None]:
                for end in range(shortest, min(len(lines), shortest + 9) + 1):
                    text = re.sub(r"(?i)^(?:full )?title ?: *", "", joined(lines[:end]))
                    # Cochrane adds "(Review)", which is not in its citations.
                    for each in dict.fromkeys([text, page.without_logo(text).removesuffix(" (Review)")]):
                        yield _Place(page, first, last, each, lines[end:], label)
                if not (following and last.adjoins(following)):
                    break
                lines, last, shortest = lines + following.lines, following, len(lines) + 1


def _competing_headings(place: _Place, title: Title, surnames: set[str]) -> list[Block]:
    page, first = place.page, place.first
    return [
        block
        for block in page.headings
        if block.size >= 0.97 * first.size and page.stands_out(block)
        if not first.top <= block.top <= place.last.top and letters_of(block.text) != title.letters
        if not page.names_journal(block) and not _is_byline(block.lines[:2], surnames)
        if not (_are_neighbours(page, first, block) and _translates(place.text, block.text))
    ]


def _is_name_of(journal: str, block: Block) -> bool:
    """In full, or cut short as in "Med Sci Sports Exerc"."""
    cited, printed = (
        [word for word in words(text) if word not in _ENGLISH | {"in"}] for text in (journal, block.text)
    )
    return 0 < len(cited) == len(printed) and all(map(str.startswith, printed, cited))


def _has_its_doi_alone(page: Page, fit: Fit) -> bool:
    own = bare(fit.candidate.doi)
    return own in page.dois and all(_overlap(doi, own) for doi in page.dois)


def _stands_apart(place: _Place, block: Block) -> bool:
    """Like a masthead or a quotation in large type: it is no part of the title, and has no authors."""
    is_joined = block.adjoins(place.first) or place.last.adjoins(block)
    following = [other for other in place.page.below(block)[:1] if other is not place.first]
    has_authors = any(_NAMES.fullmatch(other.lines[0].text) for other in following)
    return not (is_joined or has_authors or _heads_another_item(place, block))


def _heads_another_item(place: _Place, block: Block) -> bool:
    """As on a page of letters: it has a text of its own before the title, or authors of its own."""
    following = place.page.below(block)
    if block.top < place.first.top:
        return (
            sum(len(other.text) for other in following if other.top < place.first.top) > MAX_MASTHEAD_LENGTH
        )
    return bool(following) and not place.last.adjoins(block) and _is_byline(following[0].lines[:1], set())


def _likeliest_titles(page: Page) -> list[Block]:
    headings = [block for block in page.headings if not block.is_banner]
    long = [block for block in headings if block.could_be_title]
    return list(dict.fromkeys([*long[:1], *headings[:1]]))


def _resemblance(title: str, heading: str) -> float:
    """A title that has lost its subtitle, or gained one, is still much like it."""
    short, long = sorted([title, heading], key=len)
    is_part = len(short) >= MIN_MENTION_LETTERS and short in long
    return max(fuzz.ratio(title, heading), 75 * is_part)


def _same_quantities(title: Title, printed: Title) -> bool:
    """Wide spacing can part an "I" from its word, where it would pass for a numeral."""
    ours, theirs = ([q for q in each.quantities if q != "i"] for each in (title, printed))
    return ours == theirs and Counter(title.quantities) <= Counter(printed.quantities)


def _surnames(candidate: Candidate) -> set[str]:
    found: set[str] = set()
    for author in candidate.authors[:MAX_AUTHORS]:
        parts = [word for word in words(author.partition(",")[0]) if word not in _NOT_NAMES]
        found.update([word for word in parts if len(word) > 2] or [w for w in parts[:1] if len(w) == 2])
    return found


def _names(surnames: set[str], printed: list[str]) -> bool:
    """The mark of an affiliation may cling to a name, and an accent may split one."""
    letters = "".join(printed)
    bare_words = {re.sub(r"\d.*", "", word) for word in printed}
    return any(
        name in letters
        if len(name) >= 5
        else name in bare_words or any(name + m in bare_words for m in "abc")
        for name in surnames
    )


def _is_byline(lines: list[Line], surnames: set[str]) -> bool:
    text = joined(lines)
    if surnames:
        return _names(surnames, words(text))
    return bool(_NAMES.fullmatch(text) and re.search(r"[,.\d]| and ", text)) and not _SUBTITLE_WORD.search(
        text
    )


def _has_opening(place: _Place, title: Title) -> bool:
    """Whether words that the citation lacks come first, in other type. A few smaller ones are a label."""
    page, first = place.page, place.first
    return any(
        block.size >= 0.97 * first.size or block.could_be_title or not title.distinctive
        for block in page.above(first)[:1]
        if block.adjoins(first) and block.size >= 0.7 * first.size and page.stands_out(block)
        if not (
            page.names_journal(block) or kind_named_by(block.text)[0] or _translates(place.text, block.text)
        )
    )


def _has_subtitle(place: _Place, below: list[Block], surnames: set[str]) -> bool:
    """Whether words that the citation lacks follow in other type."""
    if place.rest or not below or not place.last.adjoins(block := below[0]):
        return False
    opening = block.lines[0].text
    if _is_byline(block.lines[:1], surnames) or _NOT_SUBTITLE.match(opening) or is_section(opening):
        return False
    is_before_authors = any(_is_byline(other.lines[:1], surnames) for other in below[1:2])
    if _is_short(block) and (
        _SUBTITLE_WORD.search(opening) or (is_before_authors and place.page.is_legible(block))
    ):
        return True
    is_like_names = _NAMES.fullmatch(opening) and block.size < 0.97 * place.last.size
    return not is_like_names and block.size > 1.03 * place.page.body_size


def _is_short(block: Block) -> bool:
    return len(block.lines) <= 2 and len(block.text.split()) <= 20


def _translates(one: str, other: str) -> bool:
    """Whether two texts of about one length are in English and in another language."""
    if not 0.6 < len(one.encode()) / max(1, len(other.encode())) < 1.7:
        return False
    languages = set()
    for text in (one, other):
        used = set(words(text))
        is_foreign = len(used & _FOREIGN) > len(used & _ENGLISH) or not "".join(used).isascii()
        languages.add("foreign" if is_foreign else "English" if used & _ENGLISH else "")
    return languages == {"foreign", "English"}


def _are_neighbours(page: Page, one: Block, other: Block) -> bool:
    return other in page.above(one)[:1] + page.below(one)[:1]


def _overlap(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one)
