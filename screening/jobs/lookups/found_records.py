"""The records that a look-up keeps until they are imported."""

from collections.abc import Iterable
from dataclasses import asdict

from screening.formats import Record
from screening.jobs.imports import matching
from screening.models.citations import Citation
from screening.models.imports import ImportState
from screening.models.lookups import FoundRecord, Lookup
from screening.rules.chunks import chunks
from screening.rules.duplicates.fields import Fields


def keep(lookup: Lookup, records: Iterable[Record], **seed: int) -> None:
    """Each once. `seed` names a citation as `cited_by` or `cites`."""
    by_key = {record.source_id: record for record in records}
    stored = {each.key: each for each in lookup.records.filter(key__in=by_key).defer("values")}
    new = [FoundRecord(lookup=lookup, key=k, values=asdict(r)) for k, r in by_key.items() if k not in stored]
    for each in [*stored.values(), *new]:
        for name, pk in seed.items():
            setattr(each, name, sorted({*getattr(each, name), pk}))
    if seed:
        FoundRecord.objects.bulk_update(stored.values(), list(seed))
    lookup.found += len(FoundRecord.objects.bulk_create(new))


def held_among(lookup: Lookup, rows: list[FoundRecord]) -> set[int]:
    """The ids of those that an import would merge, unasked, into a citation that the project has."""
    records = {-row.pk: Record(**row.values) for row in rows}
    short = [Fields(matching.match_fields(row.values)) for row in rows]
    merges = matching.match(lookup.project, list(records), short, records).merges
    standing = Citation.objects.filter(batch__state=ImportState.DONE).values_list("pk", flat=True)
    held = {pk for chunk in chunks(merge.into for merge in merges) for pk in standing.filter(pk__in=chunk)}
    return {-pk for merge in merges if merge.into in held for pk in merge.copies}
