"""What naming and linking studies need of each report's citation.

A process keeps it for large projects, since working it out for thousands of reports takes a second.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from screening.models.citations import Citation
from screening.models.projects import Project
from screening.queries.columns import among
from screening.rules.chunks import chunks
from screening.rules.studies import people, proposed_name

MIN_KEPT = 200  # reports
MAX_KEPT = 8  # projects


@dataclass
class Reference:
    edited_in: int
    authors: list[str]
    year: int | None
    title: str
    name: str  # the one proposed for its study
    trial_numbers: list[str] | None = None  # until suggested links have read the whole citation

    @cached_property
    def people(self) -> dict[str, str]:
        return people(self.authors)


def references(project: Project, edited_in: dict[int, int]) -> dict[int, Reference]:
    """Of these citations, each given with its `edited_in`. One that has been deleted is left out."""
    kept = _kept(project.pk, project.created_at) if len(edited_in) >= MIN_KEPT else {}
    found = {pk: known for pk, at in edited_in.items() if (known := kept.get(pk)) and known.edited_in == at}
    for ids in chunks(edited_in.keys() - found.keys()):
        rows = Citation.objects.filter(pk__in=among(ids))
        for pk, at, authors, year, title in rows.values_list("pk", "edited_in", "authors", "year", "title"):
            found[pk] = Reference(at, authors, year, title, proposed_name(authors, year, title))
            if at <= project.pool_version:  # or else an import is still changing it
                kept[pk] = found[pk]
    return found


@lru_cache(maxsize=MAX_KEPT)
def _kept(*key: Hashable) -> dict[int, Reference]:
    return {}
