"""What there is to look up, and how the last look-up went."""

from screening.models.citations import WITHOUT_ID, CitationQuerySet
from screening.models.lookups import Lookup, LookupKind
from screening.models.projects import Project
from screening.rules.consensus import Status


def latest(project: Project, kind: LookupKind) -> Lookup | None:
    return project.lookups.defer("wanted").filter(kind=kind).first()


def without_abstract(project: Project) -> CitationQuerySet:
    return project.citations.in_pool().filter(~WITHOUT_ID, abstract="")


def to_check_for_retraction(project: Project, *, everything: bool) -> CitationQuerySet:
    return _in_scope(project, everything).exclude(WITHOUT_ID)


def count_to_check(project: Project, *, everything: bool) -> int:
    """Of `to_check_for_retraction`, by taking away those that an index lists."""
    citations = _in_scope(project, everything)
    return citations.count() - citations.filter(WITHOUT_ID).count()


def _in_scope(project: Project, everything: bool) -> CitationQuerySet:
    pool = project.citations.in_pool()
    return pool if everything else pool.filter(status=Status.RELEVANT)
