"""The verdict on two records."""

from enum import IntEnum
from typing import NamedTuple

from .content import abstracts_agree
from .fields import Fields, agree, first_authors_agree, journals_agree, pages_agree
from .titles import Likeness, likeness, nearly_equal, one_contains_other


class Strength(IntEnum):
    DOUBTFUL = 0
    DESCRIPTION = 1  # Certain, unless another publication matches as well.
    PLACE = 2
    IDENTIFIER = 3


class Match(NamedTuple):
    strength: Strength
    reason: str
    is_other_study: bool = False  # By its abstract or its registration.


def may_match(a: Fields, b: Fields) -> bool:
    """A quick test that most candidates fail. It needs no `content`."""
    if agree(a.doi, b.doi) or agree(a.pmid, b.pmid) or (agree(a.page, b.page) and first_authors_agree(a, b)):
        return True
    return likeness(a.title, b.title) > Likeness.UNKNOWN


def compare(a: Fields, b: Fields) -> Match | None:
    """Why two records are, or may be, one publication. None when they are not."""
    pair = _Pair(a, b)
    if not pair.barred and (match := pair.by_identifier() or pair.by_place() or pair.by_description()):
        return match
    return (
        Match(Strength.DOUBTFUL, pair.explain_doubt(), pair.other_study) if pair.worth_suggesting() else None
    )


def contradict(a: Fields, b: Fields) -> bool:
    """Whether two records must stay apart, even though a third one matches both."""
    pair = _Pair(a, b)
    if pair.barred:
        return True
    return bool(pair.differences()) and not (pair.by_identifier() or pair.by_place())


class _Pair:
    def __init__(self, a: Fields, b: Fields) -> None:
        self.a, self.b, self.title = a, b, likeness(a.title, b.title)
        self.doi, self.pmid = agree(a.doi, b.doi), agree(a.pmid, b.pmid)
        self.year, self.volume = agree(a.year, b.year), agree(a.volume, b.volume)
        self.issue, self.page = agree(a.issue, b.issue), pages_agree(a, b)
        self.author = first_authors_agree(a, b)
        self.journal = journals_agree(a.record.journal, b.record.journal)
        self.distinctive = a.title.distinctive and b.title.distinctive
        self.close_in_time = not a.year or not b.year or abs(a.year - b.year) <= 1
        self.same_span = a.spans_pages and (a.page, a.last_page) == (b.page, b.last_page)
        self.abstract = abstracts_agree(a.content.abstract, b.content.abstract)
        self.registration = not a.content.registrations.differ(b.content.registrations)
        self.other_study = self._is_other_study()
        self.notice = self.title != Likeness.UNKNOWN and a.title.notices != b.title.notices
        self.barred = (
            self.doi is False or self.pmid is False or self.other_study or (self.notice and not self.pmid)
        )

    def _is_other_study(self) -> bool:
        """An article can have abstracts in two languages, so its own identifier and title outweigh them."""
        if self.pmid and self.title in (Likeness.SAME, Likeness.SHORTENED):
            return False
        own_doi = self.doi and not (self.a.from_meeting or self.b.from_meeting) and self.page is not False
        identified = own_doi and self.title == Likeness.SAME and self.distinctive
        return not self.registration or (self.abstract is False and not identified)

    def by_identifier(self) -> Match | None:
        own_pages = self.author and self.same_span and not (self.a.from_meeting or self.b.from_meeting)
        translated = own_pages and self.title in (Likeness.DIFFERENT, Likeness.SIMILAR)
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
        if self.title < (Likeness.SHORTENED if self.same_span and self.author else Likeness.SAME):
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

    def by_description(self) -> Match | None:
        """Without pages to go by, a meeting abstract looks much like the paper that followed it."""
        a, b = self.a, self.b
        if self.title != Likeness.SAME or not self.distinctive or self.differences():
            return None
        if a.from_meeting != b.from_meeting:
            return None
        if self.abstract:
            return Match(Strength.DESCRIPTION, "Same title and abstract")
        if not (self.author and self.year and self.journal):
            return None
        same_volume = a.volume == b.volume and (
            a.volume is None or self.issue or not (a.spans_pages or b.spans_pages)
        )
        if same_volume and a.author_count == b.author_count:
            return Match(Strength.DESCRIPTION, "Same title, authors, journal and year")
        return None

    def worth_suggesting(self) -> bool:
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
        titles = self.a.title, self.b.title
        alike = self.title == Likeness.SAME or titles[0].letters == titles[1].letters
        alike = alike or (self.title == Likeness.SIMILAR and nearly_equal(*titles))
        if not self.distinctive:
            agreeing = self.author or not (self.a.author or self.b.author)
            return bool(agreeing) and alike and set(self.differences()) <= {"title"}
        elsewhere = [self.journal, self.volume, self.page, self.year, self.doi, self.pmid].count(False)
        if self.author is False:
            return alike and not elsewhere
        if alike:
            misdated = self.close_in_time and False not in (self.page, self.volume, self.doi, self.pmid)
            return elsewhere <= 1 or misdated or self._same_volume()
        shortened = self.title != Likeness.RENUMBERED and one_contains_other(*titles)
        return not elsewhere or (shortened and self._same_volume())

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
        if self.abstract is False:
            differences.append("abstract")
        if not self.registration:
            # Named, since they may be in a field that the person who judges does not see.
            ours, theirs = self.a.content.registrations, self.b.content.registrations
            differences.append(
                f"trial registration ({ours.first_not_in(theirs)}, {theirs.first_not_in(ours)})"
            )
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
        if self.title in (Likeness.SIMILAR, Likeness.RENUMBERED):
            return f"{shared}, but a word, number or sign differs"
        return f"{shared}, but too little else to be sure"
