"""What naming and linking studies need of each report's citation.

A process keeps it for large projects, since working it out for thousands of reports takes a second. When the
pool has changed, it drops those that were edited.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from screening.models.citations import Citation
from screening.models.projects import Project
from screening.queries.columns import among, ids_of, whole_rows
from screening.rules.chunks import chunks
from screening.rules.studies import people, proposed_name

MIN_KEPT = 200  # reports
MAX_KEPT = 8  # projects


@dataclass
class Reference:
    authors: list[str]
    year: int | None
    title: str
    name: str  # the one proposed for its study
    trial_numbers: list[str] | None = None  # until suggested links have read the whole citation

    @cached_property
    def people(self) -> dict[str, str]:
        return people(self.authors)


class _Kept(NamedTuple):
    pool_version: int
    references: dict[int, Reference]


def references(project: Project, ids: list[int]) -> dict[int, Reference]:
    """Of these citations and perhaps others, without any that has been deleted."""
    place = _kept(project.pk, project.created_at) if len(ids) >= MIN_KEPT else {}
    version = Project.objects.values_list("pool_version", flat=True).get(pk=project.pk)
    known = place.get("latest", _Kept(version, {}))
    found = dict(known.references) if known.pool_version <= version else {}
    for chunk in chunks(list(found) if known.pool_version < version else []):
        for pk in ids_of(
            Citation.objects.filter(pk__in=among(chunk), edited_in__gt=known.pool_version)
        ).tolist():
            del found[pk]
    for chunk in chunks(pk for pk in ids if pk not in found):
        rows = whole_rows(Citation.objects.filter(pk__in=among(chunk)), "pk", "authors", "year", "title")
        found |= {
            pk: Reference(by, year, title, proposed_name(by, year, title)) for pk, by, year, title in rows
        }
    place["latest"] = _Kept(version, found)
    return found


@lru_cache(maxsize=MAX_KEPT)
def _kept(*key: Hashable) -> dict[str, _Kept]:
    return {}
