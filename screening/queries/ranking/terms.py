"""A project's terms, and how often they occur."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from learning.text.documents import Document
from learning.text.terms import Term, rows_with_terms
from screening import access
from screening.models.citations import Citation
from screening.models.projects import Membership, Project
from screening.models.terms import LabelledTerm
from screening.queries.columns import ids_of
from screening.rules.chunks import chunks
from screening.rules.consensus import Label
from screening.stages import ABSTRACTS

# Counting reads every abstract while the user waits, so of more citations than this a random sample is read.
MAX_READ = 600
_SHUFFLE = np.uint64(0x9E3779B97F4A7C15)  # hashes the ids, so that a reload shows the same sample


@dataclass(frozen=True)
class Occurrence:
    found: int
    among: int

    @property
    def percent(self) -> float:
        return 100 * self.found / self.among if self.among else 0


@dataclass(frozen=True)
class CountedTerm:
    term: LabelledTerm
    relevant: Occurrence
    irrelevant: Occurrence

    @property
    def misleads(self) -> bool:
        """Whether the decisions, once there are enough, clearly point the other way from its level."""
        if min(self.relevant.among, self.irrelevant.among, self.relevant.found + self.irrelevant.found) < 10:
            return False
        own, other = (
            (self.relevant, self.irrelevant) if self.term.level > 0 else (self.irrelevant, self.relevant)
        )
        return other.percent > max(1.5 * own.percent, own.percent + 5)


def learning_terms(project: Project) -> list[Term]:
    """The project's terms as the model and the highlighter take them."""
    return [Term(text, level) for text, level in project.terms.values_list("text", "level")]


def counted_terms(member: Membership) -> list[CountedTerm]:
    """Among the team's settled citations or, for a member who is blind to those, among their own votes."""
    labelled = list(member.project.terms.all())
    if not labelled:
        return []
    terms = [Term(term.text, term.level) for term in labelled]
    relevant, irrelevant = (_occurrences(member, terms, side) for side in (Label.RELEVANT, Label.IRRELEVANT))
    return [CountedTerm(*row) for row in zip(labelled, relevant, irrelevant, strict=True)]


def _occurrences(member: Membership, terms: Sequence[Term], label: Label) -> list[Occurrence]:
    pool = member.project.citations.in_pool()
    if access.sees_others(member):
        decided = pool.filter(access.not_withheld(member, ABSTRACTS, field="pk"), status=label)
    else:
        decided = pool.filter(pk__in=member.decisions.votes().filter(label=label).values("citation"))
    found = ids_of(decided)
    ids = found[np.argsort(found.astype(np.uint64) * _SHUFFLE)[:MAX_READ]].tolist()
    documents = (
        Document(*text)
        for chunk in chunks(ids)
        for text in Citation.objects.filter(pk__in=chunk).values_list("title", "abstract", "keywords")
    )
    return [Occurrence(len(rows), len(ids)) for rows in rows_with_terms(documents, terms)]
