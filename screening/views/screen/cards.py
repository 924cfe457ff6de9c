"""Citations as the page holds them: rendered, with the member's own work and nobody else's."""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Any

from django.template.loader import get_template
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.text import Truncator

from screening.models.assignments import AssignmentKind
from screening.models.citations import Citation
from screening.models.decisions import BaseDecision
from screening.models.full_texts import FullTextDecision, FullTextFile
from screening.models.notes import Tag
from screening.models.open_access import OpenCopy, Version
from screening.models.projects import Membership
from screening.queries.citations.notes import own_notes, tags_on
from screening.queries.deciding.own_votes import own_votes
from screening.queries.deciding.serving import Why, why_served
from screening.queries.duplicates.carried import earlier_votes
from screening.queries.full_text.missing import library_url
from screening.queries.full_text.passages import passages_in
from screening.queries.full_text.reading import (
    files_by_citation,
    reports,
    work_resting_on_votes,
)
from screening.queries.ranking.terms import learning_terms
from screening.queries.team.progress import progress
from screening.rules.consensus import Label
from screening.stages import ABSTRACTS, FULL_TEXTS, Stage

Card = dict[str, Any]

WORDING: dict[str, str] = {
    AssignmentKind.MAYBE: "A colleague was not sure about this citation, and asks for your decision.",
    AssignmentKind.PILOT: "Pilot round: everyone screens this citation.",
    AssignmentKind.ASSIGNED: "Assigned to you.",
    AssignmentKind.MACHINE_CHECK: "Assigned to you.",  # to say more would sway a lead who checks
}


class Cards(ABC):
    """Each stage adds what only its own page shows."""

    stage: Stage

    def __init__(self, member: Membership) -> None:
        self.member = member
        self.terms = learning_terms(member.project)
        # Changes whenever a card that the page holds would be rendered differently.
        self.version = f"{member.project.pool_version}-{zlib.crc32(repr(self.terms).encode())}"

    def of(self, citations: Sequence[Citation], rendered: Collection[int] = ()) -> list[Card]:
        """Those that the page has `rendered` already come without their text."""
        ids = [citation.pk for citation in citations]
        votes, whys = own_votes(self.stage, self.member, ids), why_served(self.stage, self.member, ids)
        tags, notes = tags_on(self.member, ids, own=True), own_notes(self.member, ids)
        earlier = earlier_votes(self.stage, self.member, ids)
        added = self._added(ids, votes)
        cards = []
        for citation in (each for each in citations if each.pk in added):
            vote, why = votes.get(citation.pk), whys.get(citation.pk)
            card = {
                "id": citation.pk,
                "vote": vote and _described(vote),
                "acts": _acts([vote, *earlier[citation.pk]][:-1]),
                "why": why and _explained(why),
                "tags": [named(tag) for tag in tags[citation.pk]],
                "notes": notes[citation.pk],
                **added[citation.pk],
            }
            cards.append(card if citation.pk in rendered else card | self._text(citation))
        return cards

    def progress(self) -> dict[str, int]:
        done = progress(self.member, self.stage)
        counts = {"citations": done.citations, "screened": done.screened, "mine": done.mine}
        return counts | {"one_vote_settles": self.stage.votes_needed(self.member.project) == 1}

    def are_being_imported(self) -> bool:
        return False

    @abstractmethod
    def _added(self, ids: list[int], votes: dict[int, BaseDecision]) -> dict[int, Card]:
        """The stage's own fields, for those of these citations that have reached it."""

    def _text(self, citation: Citation) -> Card:
        return {
            "title": Truncator(str(citation)).chars(160),
            "html": get_template("citations/record.html").render({"citation": citation, "terms": self.terms}),
            "retracted": citation.retracted,
            "has_abstract": bool(citation.abstract.strip()),
            "version": self.version,
        }


class AbstractCards(Cards):
    stage = ABSTRACTS

    def are_being_imported(self) -> bool:
        return any(file.is_under_way for file in self.member.project.imports.all())

    def _added(self, ids: list[int], votes: dict[int, BaseDecision]) -> dict[int, Card]:
        # Only once the member has voted, since it shows what the others made of the abstract.
        passed_on = [pk for pk, vote in votes.items() if vote.label != Label.IRRELEVANT]
        worked_on = work_resting_on_votes(self.member, passed_on) if passed_on else set()
        return {pk: {"has_full_text_work": pk in worked_on} for pk in ids}


class FullTextCards(Cards):
    stage = FULL_TEXTS

    def _added(self, ids: list[int], votes: dict[int, BaseDecision]) -> dict[int, Card]:
        files = files_by_citation(ids)
        copies = OpenCopy.objects.filter(file__in=[file.pk for pk in ids for file in files[pk]])
        versions = {
            copy.file_id: copy.get_version_display() for copy in copies.exclude(version=Version.PUBLISHED)
        }
        found = reports(self.member, ids)
        passages = passages_in(
            self.member.project, (each.article.digest for each in found.values() if each.article)
        )
        return {
            pk: {
                "state": report.state,
                "library_url": library_url(self.member.project, report.citation),
                "article": report.article
                and _file(pk, report.article) | {"version": versions.get(report.article.pk)},
                "passages": passages.get(report.article.digest, []) if report.article else [],
                "supplements": [_file(pk, file) for file in files[pk] if file.is_supplement],
                "unreadable": [
                    f"“{file}” cannot be shown. {file.problem_text}"
                    for file in files[pk]
                    if not (file.is_supplement or file.is_readable)
                ],
            }
            for pk, report in found.items()
        }


CARDS: dict[Stage, type[Cards]] = {ABSTRACTS: AbstractCards, FULL_TEXTS: FullTextCards}


def _file(citation_id: int, file: FullTextFile) -> dict[str, Any]:
    url = reverse("api:full_text_file_pdf", args=[file.project_id, citation_id, file.pk])
    return {"id": file.pk, "name": file.name, "url": url}


def named(tag: Tag) -> dict[str, str | bool]:
    return {"name": tag.name, "private": tag.is_private}


def _described(vote: BaseDecision) -> dict[str, Any]:
    described = {"label": vote.label, "reason": vote.reason_id, "note": vote.note}
    if isinstance(vote, FullTextDecision):
        described |= {"passage": vote.passage, "page": vote.page}
    return described


def _acts(votes: list[BaseDecision | None]) -> list[dict[str, Any]]:
    """What Undo can take back, oldest first, from the vote that each act left. A withdrawal has no label.

    `order` places an act among those on other citations.
    """
    acts, order = [], 0
    for vote in reversed(votes):
        order = vote.pk if vote else order
        acts.append((_described(vote) if vote else {"label": None}) | {"order": order})
    return acts


def _explained(why: Why) -> dict[str, str] | None:
    if why.kind not in WORDING:
        return None
    due = f" Due on {date_format(why.due, 'j F')}." if why.due else ""
    return {"wording": WORDING[why.kind] + due, "note": why.note}
