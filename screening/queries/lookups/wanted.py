"""What there is to look up, and how the last look-up went."""

from django.db.models import Q

from screening.models.citations import CitationQuerySet
from screening.models.lookups import Lookup, LookupKind
from screening.models.projects import Project
from screening.rules.consensus import Status

_NO_ID = Q(pmid="", doi="")


def latest(project: Project, kind: LookupKind) -> Lookup | None:
    return project.lookups.defer("wanted").filter(kind=kind).first()


def without_abstract(project: Project) -> CitationQuerySet:
    return project.citations.in_pool().filter(~_NO_ID, abstract="")


def to_check_for_retraction(project: Project, *, everything: bool) -> CitationQuerySet:
    return _in_scope(project, everything).exclude(_NO_ID)


def count_to_check(project: Project, *, everything: bool) -> int:
    """Of `to_check_for_retraction`, by taking away those that an index lists."""
    citations = _in_scope(project, everything)
    return citations.count() - citations.filter(_NO_ID).count()


def _in_scope(project: Project, everything: bool) -> CitationQuerySet:
    pool = project.citations.in_pool()
    return pool if everything else pool.filter(status=Status.RELEVANT)
