"""The counts at the top of a PRISMA diagram."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count

from screening.models.imports import ImportState
from screening.models.projects import Project

UNNAMED = "Source not named"


@dataclass(frozen=True)
class Identification:
    by_source: dict[str, int]  # records before duplicates were removed, in order of first import
    duplicates: int

    @property
    def records(self) -> int:
        """Less `duplicates`, these are the pool."""
        return sum(self.by_source.values())


def identification(project: Project) -> Identification:
    """An undone import counts for nothing, and a file imported twice counts once."""
    in_pool = dict(project.citations.in_pool().values_list("batch").annotate(count=Count("*")))
    written = dict(project.citations.values_list("batch").annotate(count=Count("*")))
    by_source: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    digests = set()
    standing = project.imports.filter(state=ImportState.DONE).order_by("pk")
    for pk, source, digest in standing.values_list("pk", "source", "digest"):
        if count := (in_pool if digest and digest in digests else written).get(pk, 0):
            by_source[spellings.setdefault(source.casefold(), source or UNNAMED)] += count
        digests.add(digest)
    return Identification(dict(by_source), by_source.total() - sum(in_pool.values()))
