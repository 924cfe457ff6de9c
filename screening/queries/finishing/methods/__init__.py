"""A methods text that says what was done, from the project's record of it. One module words each topic."""

from dataclasses import dataclass

from screening import __version__, access
from screening.models.projects import Membership
from screening.queries.finishing.methods import (
    automation,
    checks,
    citation_searching,
    corrections,
    criteria,
    duplicates,
    ending,
    exclusions,
    full_texts,
    key_papers,
    language_model,
    pilots,
    ranking,
    retractions,
    reviewers,
    searches,
    second_look,
)
from screening.queries.finishing.methods.criteria import CriteriaChange
from screening.queries.finishing.methods.references import Reference
from screening.queries.finishing.methods.review import Review
from screening.queries.finishing.methods.text import Paragraph, Section, Sentence, say
from screening.queries.finishing.report import Report, report


@dataclass(frozen=True)
class Methods:
    sections: list[Section]
    automation: Paragraph
    criteria_changes: list[CriteriaChange]
    prompts: list[tuple[str, str]]  # each with what it was for

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for section in self.sections for sentence in section.sentences]

    @property
    def references(self) -> list[Reference]:
        """Those that the sections cite, by first author."""
        cited = {reference for sentence in self.sentences for reference in sentence.references}
        return sorted(cited, key=lambda reference: reference.full)

    @property
    def text(self) -> str:
        """The sections as one paragraph."""
        return " ".join(sentence.text for sentence in self.sentences)


def methods(lead: Membership, found: Report | None = None) -> Methods:
    """`found` spares working out the report again."""
    access.require_lead(lead)
    review = Review(lead, found or report(lead))
    served, changes = ranking.served(review), criteria.changes(review)
    papers, removed = key_papers.listed(review), duplicates.removed(review)
    screening = Section.of(
        "Screening of titles and abstracts",
        [*_software(review), *pilots.sentences(review), *criteria.sentences(review, changes)],
        reviewers.sentences(review.abstracts),
        [*ranking.sentences(served), *key_papers.hand_picked(review, papers)],
        language_model.sentences(review),
        second_look.sentences(review),
        exclusions.sentences(review),
        checks.sentences(review),
        ending.sentences(review),
    )
    assessment = Section.of(
        "Assessment of full texts", full_texts.sentences(review), language_model.passages(review)
    )
    sections = [
        Section.of(
            "Searches and duplicates",
            searches.sentences(review),
            [*citation_searching.sentences(review), *key_papers.sentences(review, papers)],
            [*duplicates.sentences(review, removed), *corrections.sentences(review)],
        ),
        screening,
        assessment,
        Section.of("Retractions", retractions.sentences(review)),
    ]
    statement = Paragraph(
        list(automation.sentences(review, served, removed.automatically, screening, assessment))
    )
    prompts = language_model.prompts(review)
    return Methods([section for section in sections if section.paragraphs], statement, changes, prompts)


def methods_paragraph(lead: Membership) -> str:
    return methods(lead).text


def _software(review: Review) -> list[Sentence]:
    if not review.abstracts.read.any():
        return []
    versions = ranking.versions(review) or [f"{__version__} or earlier"]
    named = f"version{'s' if len(versions) > 1 else ''} {{versions}}"
    return [say("software", f"Titles and abstracts were screened in Winnow, {named}.", versions=versions)]
