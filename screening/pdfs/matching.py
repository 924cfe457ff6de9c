"""Which citation a PDF belongs to.

A match is certain when the citation's whole title is the document's title, nothing printed contradicts it,
and no other citation fits nearly as well. All else is a suggestion.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from rapidfuzz import fuzz, process

from screening.formats import Record
from screening.pdfs.contents import Contents, Problem
from screening.pdfs.fit import MIN_MENTION_LETTERS, Candidate, Document, Fit, bare, own_kind
from screening.pdfs.title_pages import letters_of, pages_of
from screening.rules.duplicates.titles import Likeness, Title, likeness

MAX_SUGGESTIONS = 3
MIN_RESEMBLANCE = 70
MAX_ALIKE = 30  # titles weighed for each heading


@dataclass(frozen=True)
class Match:
    keys: list[int] = field(default_factory=list)  # of citations, the likeliest first
    doubt: str = ""  # why it is not certain, in words for users
    heading: str = ""  # what seems to be the document's title

    @property
    def is_certain(self) -> bool:
        return not self.doubt


class Matcher:
    """Give it every citation, sought or not: one that is not sought may be the better fit."""

    def __init__(self, candidates: Iterable[Candidate]) -> None:
        self._candidates: dict[int, Candidate] = {}
        self._by_doi: dict[str, list[int]] = defaultdict(list)
        self._by_title: dict[str, list[int]] = defaultdict(list)
        self._by_opening: dict[str, list[str]] = defaultdict(list)
        for candidate in candidates:
            self._candidates[candidate.key] = candidate
            if candidate.doi:
                self._by_doi[bare(candidate.doi)].append(candidate.key)
            title = Title(candidate.title)
            for letters in {title.letters, *title.versions, own_kind(title)[1]} - {""}:
                if letters not in self._by_title:
                    self._by_opening[letters[:MIN_MENTION_LETTERS]].append(letters)
                self._by_title[letters].append(candidate.key)
        self._titles = list(self._by_title)

    def citation_of(self, record: Record) -> int | None:
        """The one citation that a reference manager's record stands for, if that is clear."""
        title, doi = Title(record.title), bare(record.doi)
        with_doi = [self._candidates[key] for key in self._by_doi.get(doi, [])]
        same = [each for each in with_doi if likeness(Title(each.title), title) >= Likeness.SHORTENED] or [
            each
            for each in (self._candidates[key] for key in self._by_title.get(title.letters, []))
            if likeness(Title(each.title), title) == Likeness.SAME and not (doi and each.doi)
            if not (record.year and each.year) or record.year == each.year
        ]
        return same[0].key if len(same) == 1 else None

    def match(self, contents: Contents, linked: int | None = None) -> Match:
        """`linked` is the citation to which a reference manager had attached the file."""
        linked = linked if linked in self._candidates else None
        if contents.problem == Problem.SCANNED and linked is not None:
            return Match([linked])
        if contents.problem:
            return Match(doubt=contents.problem.message)
        document = Document(pages_of(contents.first_pages))
        fits = [document.fit(self._candidates[key]) for key in sorted(self._worth_weighing(document))]
        fits = sorted(filter(_is_worth_suggesting, fits), key=lambda fit: -fit.score)
        keys, doubt = [fit.candidate.key for fit in fits], _doubt(fits)
        if linked is not None and (doubt or keys[0] != linked):
            is_borne_out = _bears_out(document.fit(self._candidates[linked]), fits)
            doubt = "" if is_borne_out else "The export links it to a citation that it does not seem to fit."
            keys.insert(0 if is_borne_out else min(1, len(keys)), linked)
        return Match(list(dict.fromkeys(keys))[:MAX_SUGGESTIONS], doubt, document.heading)

    def _worth_weighing(self, document: Document) -> set[int]:
        titles = {letters for _, letters in document.places}
        for page in document.pages[:2]:
            for start in range(len(page.letters)):
                for title in self._by_opening.get(page.letters[start : start + MIN_MENTION_LETTERS], ()):
                    if page.letters.startswith(title, start):
                        titles.add(title)
        for heading in {letters_of(block.text) for block in document.headings}:
            alike = process.extract(
                heading, self._titles, scorer=fuzz.ratio, score_cutoff=MIN_RESEMBLANCE, limit=MAX_ALIKE
            )
            titles.update(title for title, _, _ in alike)
            titles.update(self._by_opening.get(heading[:MIN_MENTION_LETTERS], [])[:MAX_ALIKE])
        by_doi = {key for doi in document.dois for key in self._by_doi.get(doi, ())}
        return by_doi | {key for title in titles for key in self._by_title.get(title, ())}


def _is_worth_suggesting(fit: Fit) -> bool:
    return fit.has_title or fit.has_doi or fit.is_mentioned or fit.resemblance >= MIN_RESEMBLANCE


def _doubt(fits: list[Fit]) -> str:
    if not fits:
        return "No citation in the project has its title or its DOI."
    best, *others = fits
    if not best.doubt and any(_rivals(other, best) for other in others):
        return "More than one citation fits it."
    return best.doubt


def _rivals(other: Fit, best: Fit) -> bool:
    if best.has_doi and not other.has_doi:
        return False
    if other.has_title:
        is_by_others = best.has_author and bool(other.candidate.authors) and not other.has_author
        return other.has_doi or not (other.kind or is_by_others)
    if other.has_doi and not best.has_doi:  # with quite another title, it is only cited
        return other.resemblance >= MIN_RESEMBLANCE or not other.candidate.title
    return likeness(Title(other.candidate.title), Title(best.candidate.title)) == Likeness.SAME


def _bears_out(linked: Fit, fits: list[Fit]) -> bool:
    """A link chooses between citations that fit, and forgives a slip in a title that has the right DOI."""
    others = [fit for fit in fits if fit.candidate.key != linked.candidate.key]
    if linked.has_title:
        return not linked.doubt and (
            linked.has_doi or not any(fit.has_title and fit.has_doi for fit in others)
        )
    is_near = linked.has_doi and linked.resemblance >= MIN_RESEMBLANCE and not linked.kind
    return is_near and not any(fit.has_title for fit in others)
