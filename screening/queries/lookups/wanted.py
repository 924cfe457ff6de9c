"""What there is to look up, and how the last look-up went."""

from screening.models.citations import CitationQuerySet
from screening.models.lookups import Lookup, LookupKind
from screening.models.projects import Project
from screening.rules.consensus import Status


def latest(project: Project, kind: LookupKind) -> Lookup | None:
    return project.lookups.defer("wanted").filter(kind=kind).first()


def without_abstract(project: Project) -> CitationQuerySet:
    return _identified(project.citations.in_pool()).filter(abstract="")


def to_check_for_retraction(project: Project, *, everything: bool) -> CitationQuerySet:
    pool = project.citations.in_pool()
    return _identified(pool if everything else pool.filter(status=Status.RELEVANT))


def _identified(citations: CitationQuerySet) -> CitationQuerySet:
    return citations.exclude(pmid="", doi="")
