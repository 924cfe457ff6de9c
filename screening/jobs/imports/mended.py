"""Whether a file is an earlier one again, mended or exported afresh."""

import json
from collections import Counter

from screening.models.imports import Import, ImportState

ALIKE = 0.9  # of each file's records. Two databases never give a record in the very same words.
_AS_READ = ("source_id", "title", "authors", "journal", "year", "doi", "pmid", "abstract")


def earlier_version(import_: Import) -> Import | None:
    """Only for a file that nobody has placed, and that is named as no other source."""
    search = Import.objects.select_related("search").get(pk=import_.pk).search
    if not (search and import_.digest and import_.format) or search.by_hand or search.imports.count() > 1:
        return None
    others = Import.objects.filter(search__round=search.round_id, state=ImportState.DONE, query="")
    size, own = import_.citations.count(), None
    for other in others.select_related("search").exclude(replaced_by__state=ImportState.DONE):
        theirs, mended = other.added + other.merged, len(other.skipped)
        needed = max(1, ALIKE * max(theirs, size - mended))
        if min(theirs, size) < needed or len({other.source.casefold(), search.name.casefold()} - {""}) > 1:
            continue
        own = own or _records(import_)
        if (own & _records(other)).total() >= needed:
            return other
    return None


def _records(import_: Import) -> Counter[int]:
    rows = import_.citations.values("as_imported", "original", *_AS_READ).iterator()
    as_read = (row | row["as_imported"] for row in rows)
    return Counter(
        hash(json.dumps([row[name] for name in (*_AS_READ, "original")], sort_keys=True)) for row in as_read
    )
