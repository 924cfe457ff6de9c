"""The verdict on two records."""

from enum import IntEnum
from typing import NamedTuple

from .fields import Fields, abstracts_agree, agree, first_authors_agree, journals_agree, pages_agree
from .titles import Likeness, likeness


class Strength(IntEnum):
    DOUBTFUL = 0
    DESCRIPTION = 1  # Certain, unless a rival fits the description as well.
    PLACE = 2
    IDENTIFIER = 3


class Match(NamedTuple):
    strength: Strength
    reason: str


def compare(a: Fields, b: Fields) -> Match | None:
    """Why two records are, or may be, one publication. None when they are not."""
    title = likeness(a.title, b.title)
    # Most candidates end here, so this comes before the other fields are compared.
    if title <= Likeness.UNKNOWN and not (
        agree(a.doi, b.doi) or agree(a.pmid, b.pmid) or agree(a.page, b.page)
    ):
        return None
    pair = _Pair(a, b, title)
    if not pair.barred and (match := pair.by_identifier() or pair.by_place() or pair.by_description()):
        return match
    return Match(Strength.DOUBTFUL, pair.explain_doubt()) if pair.worth_a_look() else None


def contradict(a: Fields, b: Fields) -> bool:
    """Whether two records must stay apart, even though a third one matches both."""
    pair = _Pair(a, b, likeness(a.title, b.title))
    if pair.barred:
        return True
    return bool(pair.differences()) and not (pair.by_identifier() or pair.by_place())


class _Pair:
    def __init__(self, a: Fields, b: Fields, title: Likeness) -> None:
        self.a, self.b, self.title = a, b, title
        self.doi, self.pmid = agree(a.doi, b.doi), agree(a.pmid, b.pmid)
        self.year, self.volume = agree(a.year, b.year), agree(a.volume, b.volume)
        self.issue, self.page = agree(a.issue, b.issue), pages_agree(a, b)
        self.author = first_authors_agree(a, b)
        self.journal = journals_agree(a.record.journal, b.record.journal)
        self.distinctive = a.title.distinctive and b.title.distinctive
        self.close_in_time = not a.year or not b.year or abs(a.year - b.year) <= 1
        self.same_span = a.spans_pages and (a.page, a.last_page) == (b.page, b.last_page)
        self.notice = title != Likeness.UNKNOWN and a.title.notices != b.title.notices
        self.barred = self.doi is False or self.pmid is False or (self.notice and not self.pmid)

    def by_identifier(self) -> Match | None:
        translated = self.author and self.same_span and self.title in (Likeness.DIFFERENT, Likeness.SIMILAR)
        if self.pmid and (self.title >= Likeness.UNKNOWN or self.author or self.doi):
            return Match(Strength.IDENTIFIER, "Same PMID")
        # One DOI can cover all the abstracts of a meeting, or a run of letters under one title.
        if not self.doi or self.author is False:
            return None
        if self.title == Likeness.UNKNOWN and self.page is not False:
            return Match(Strength.DESCRIPTION, "Same DOI")
        same_title = self.title == Likeness.SAME or (self.title == Likeness.SHORTENED and self.author)
        if translated or (same_title and (self.distinctive or self.page is not False)):
            return Match(Strength.IDENTIFIER, "Same DOI")
        return None

    def by_place(self) -> Match | None:
        if not self.page or self.volume is False or not self.close_in_time:
            return None
        # Letters under one title share their pages, but no run of letters is as long as an article.
        if self.author is False and not (self.same_span and self.a.length >= 6 and self.journal):
            return None
        if self.title < self._likeness_needed():
            return None
        if False in (self.year, self.issue) and not (self.same_span and self.volume and self.distinctive):
            return None
        if self.distinctive and self.author:
            placed = (self.volume and (self.journal is not False or self.same_span)) or (
                self.year and (self.journal or self.same_span)
            )
        else:
            placed = self.volume and self.journal is not False and (self.author or self.distinctive)
            placed = placed and (self.distinctive or self.issue or self.same_span)
        return Match(Strength.PLACE, "Matching title and pages") if placed else None

    def _likeness_needed(self) -> Likeness:
        """The more surely the pages are one article's alone, the more its title may vary."""
        if not (self.same_span and self.author):
            return Likeness.SAME
        # In an online journal every article starts on page 1.
        own_pages = self.volume and self.journal and self.a.page != 1 and not self.a.from_meeting
        return Likeness.SIMILAR if own_pages and not self.b.from_meeting else Likeness.SHORTENED

    def by_description(self) -> Match | None:
        """Without pages to go by, a meeting abstract looks much like the paper that followed it."""
        a, b = self.a, self.b
        if self.title != Likeness.SAME or not self.distinctive or self.differences():
            return None
        if a.from_meeting != b.from_meeting:
            return None
        abstract = abstracts_agree(a, b)
        if abstract:
            return Match(Strength.DESCRIPTION, "Same title and abstract")
        if abstract is False or not (self.author and self.year and self.journal):
            return None
        same_volume = a.volume == b.volume and (
            a.volume is None or self.issue or not (a.spans_pages or b.spans_pages)
        )
        if same_volume and a.author_count == b.author_count:
            return Match(Strength.DESCRIPTION, "Same title, authors, journal and year")
        return None

    def worth_a_look(self) -> bool:
        if self.pmid:
            return True
        if self.doi:
            return bool(self.title >= Likeness.UNKNOWN or self.author)
        if self.title <= Likeness.UNKNOWN:
            return bool(self.same_span and self.volume and self.author) and set(self.differences()) <= {
                "title"
            }
        placed = self.page and (self.volume or self.same_span) and self.close_in_time
        if placed and (self.author or self.journal):
            return self.issue is not False or self.distinctive
        if not self.distinctive:
            agreeing = self.author or not (self.a.author or self.b.author)
            return bool(agreeing) and self.title == Likeness.SAME and not self.differences()
        elsewhere = [self.journal, self.volume, self.page, self.year, self.doi, self.pmid].count(False)
        if self.author is False:
            return self.title == Likeness.SAME and not elsewhere
        if self.title == Likeness.SAME:
            misdated = self.close_in_time and False not in (self.page, self.volume, self.doi, self.pmid)
            return elsewhere <= 1 or misdated or self._same_volume()
        return not elsewhere or (self.title == Likeness.SHORTENED and self._same_volume())

    def _same_volume(self) -> bool:
        return bool(self.volume) and self.journal is not False

    def differences(self) -> list[str]:
        answers = {
            "DOI": self.doi,
            "PMID": self.pmid,
            "title": self.title in (Likeness.SAME, Likeness.SHORTENED, Likeness.UNKNOWN),
            "first author": self.author,
            "year": self.year,
            "journal": self.journal,
            "volume": self.volume,
            "issue": self.issue,
            "pages": self.page,
        }
        return [name for name, answer in answers.items() if answer is False]

    def explain_doubt(self) -> str:
        differences = self.differences()
        if self.pmid or self.doi:
            shared = "Same PMID" if self.pmid else "Same DOI"
        elif self.title > Likeness.UNKNOWN:
            shared = "Same title" if self.title == Likeness.SAME else "Similar title"
            differences = [name for name in differences if name != "title"]
        else:
            shared = "Same first author, volume and pages"
        if self.notice:
            return f"{shared}, but one may be an erratum, a comment or a reply"
        if differences:
            return f"{shared}, but different {', '.join(differences)}"
        return f"{shared}, but too little else to be sure"
