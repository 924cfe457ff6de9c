"""Reads the details of citations that were stored without them, in a database or an archive."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS

from screening.formats import DETAILS, Record
from screening.formats.details import details_of, joined_details
from screening.rules.chunks import chunks

_READ_FROM = ("source_id", "title", "abstract", "journal", "keywords", "original")
_NONE = details_of(Record())


def fill_in_details(apps: Apps, project_id: int, alias: str = DEFAULT_DB_ALIAS) -> None:
    """A migration calls this, so the models come from `apps`."""
    citations = apps.get_model("screening", "Citation").objects.using(alias)
    parents = dict(citations.filter(project=project_id).values_list("pk", "duplicate_of"))
    for ids in chunks(sorted(parents)):
        for row in citations.filter(pk__in=ids).values("pk", "as_imported", *_READ_FROM):
            row |= row["as_imported"]
            details = details_of(Record(**{name: row[name] for name in _READ_FROM}))
            if details != _NONE:
                citations.filter(pk=row["pk"]).update(**details)
    copies: dict[int, list[int]] = defaultdict(list)
    standing = citations.filter(project=project_id, duplicate_of__isnull=False).exclude(batch__state="undone")
    for pk in standing.order_by("pk").values_list("pk", flat=True):
        copies[_primary(pk, parents)].append(pk)
    for primaries in chunks(copies):
        ids = [*primaries, *(pk for primary in primaries for pk in copies[primary])]
        found = citations.only("as_imported", *DETAILS).in_bulk(ids)
        for primary in primaries:
            _show(found[primary], joined_details([found[pk] for pk in (primary, *copies[primary])]))


def _primary(pk: int, parents: Mapping[int, int | None]) -> int:
    passed = set()
    while (parent := parents.get(pk)) and pk not in passed:
        passed.add(pk)
        pk = parent
    return pk


def _show(primary: Any, details: dict[str, Any]) -> None:
    """As a merge does, so that unmerging brings the primary's own values back."""
    if changed := [name for name, value in details.items() if value != getattr(primary, name)]:
        primary.as_imported |= {name: getattr(primary, name) for name in changed}
        vars(primary).update(details)
        primary.save(update_fields=[*changed, "as_imported"])
