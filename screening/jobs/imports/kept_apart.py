"""Each row of one of Winnow's own exports was a citation by itself, so no two of them merge unasked."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Q

from screening.formats import Record
from screening.formats.work.own_columns import pairs_kept_apart
from screening.models.citations import Citation
from screening.models.duplicates import DoubtfulPair

from .matching import Matches, Merge

REASON = "Kept apart in the project that the file came from"

Pair = tuple[int, int]


class ExportedRows:
    """Records are known by their positions in the import, until `separate` is given their ids."""

    def __init__(self) -> None:
        self._files: dict[int, str] = {}
        self._pairs: dict[tuple[str, str], list[int]] = defaultdict(list)

    def add(self, position: int, record: Record) -> None:
        if (numbers := pairs_kept_apart(record)) is not None:
            self._files[position] = record.member
            for number in numbers:
                self._pairs[record.member, number].append(position)

    def separate(self, found: Matches, ids: list[int]) -> list[Pair]:
        """Turns merges between such rows into doubts. Returns the pairs that a lead has judged already."""
        files = {ids[position]: name for position, name in self._files.items()}
        if files:
            found.merges = [part for merge in found.merges for part in _parted(merge, files, found)]
        # Exports that were joined use the same numbers.
        pairs = (pair for rows in self._pairs.values() for pair in zip(rows[::2], rows[1::2], strict=False))
        judged = {(ids[first], ids[second]): None for first, second in pairs}
        found.doubts = [doubt for doubt in found.doubts if doubt[:2] not in judged]
        return list(judged)


def _parted(merge: Merge, files: dict[int, str], found: Matches) -> Iterator[Merge]:
    met, copies = {files.get(merge.into)}, []
    taken = {merge.into}
    for pk in merge.copies:
        if pk not in files or files[pk] not in met:
            met.add(files.get(pk))
            copies.append(pk)
        elif twin := next((twin for twin in _twins(merge, pk) if twin not in taken), None):
            taken.add(twin)
            yield Merge(twin, [pk], merge.reason, is_among_new=False)
        else:
            found.doubts.append((merge.into, pk, f"{merge.reason}, but they were exported as two"))
    if copies:
        yield merge._replace(copies=copies)


def _twins(merge: Merge, pk: int) -> list[int]:
    """The project may have the second of a pair too, which the rules cannot tell from the first."""
    if merge.is_among_new:
        return []
    pairs = DoubtfulPair.objects.filter(Q(first=merge.into) | Q(second=merge.into))
    others = {end for pair in pairs.values_list("first", "second") for end in pair}
    alike = Citation.objects.in_pool().filter(pk__in=others, title=Citation.objects.get(pk=pk).title)
    return sorted(alike.values_list("pk", flat=True))
