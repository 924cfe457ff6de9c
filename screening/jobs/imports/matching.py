"""Which of an import's records the project has already, or that it holds twice. Nothing here writes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q

from screening.formats import Record
from screening.models.citations import Citation
from screening.models.decisions import Decision
from screening.models.full_texts import FullTextFile
from screening.models.imports import ImportState
from screening.models.notes import Note, Tagging
from screening.models.projects import Project
from screening.queries.columns import among
from screening.rules.chunks import chunks
from screening.rules.duplicates import find_duplicates
from screening.rules.duplicates.content import WHOLE_RECORD
from screening.rules.duplicates.fields import Citable, Fields


class MatchFields(NamedTuple):
    """A citation's short fields, since a whole project's must fit in memory. `_whole` loads the rest."""

    title: str
    authors: Sequence[str]
    year: int | None
    journal: str
    volume: str
    issue: str
    pages: str
    doi: str
    pmid: str
    abstract: str  # only its hash
    keywords: Sequence[str] = ()
    source_id: str = ""
    registrations: Sequence[str] = ()
    original: Mapping[str, str] = MappingProxyType({})


class Merge(NamedTuple):
    into: int
    copies: list[int]
    reason: str
    is_among_new: bool


@dataclass
class Matches:
    merges: list[Merge] = field(default_factory=list)
    doubts: list[tuple[int, int, str]] = field(default_factory=list)
    revived: int = 0  # publications that only an undone import had. One copy of each will stand for it.


_NONE: Mapping[int, Record] = MappingProxyType({})
_AS_THEY_ARE = MatchFields._fields[: MatchFields._fields.index("abstract")]


def match_fields(values: Mapping[str, Any]) -> MatchFields:
    fields = [values[name] for name in _AS_THEY_ARE]
    fields.append(values["abstract"] and str(hash(values["abstract"])))
    return MatchFields(*fields)


def match(
    project: Project, new_ids: list[int], new: list[Fields], unsaved: Mapping[int, Record] = _NONE
) -> Matches:
    """`unsaved` has any new records that are not citations yet, under ids that no citation has."""
    known = _Known(project)
    ids, records, first_new = known.ids + new_ids, [*map(Fields, known.records), *new], len(known.ids)
    found, doubts = Matches(), {}
    for group in find_duplicates(
        records, first_new, lambda indices: _whole([ids[i] for i in indices], unsaved)
    ):
        first, *rest = group.indices
        if not group.certain:
            doubts[known.primary(ids[first]), known.primary(ids[rest[0]])] = group.reason
            continue
        if first < first_new and not known.admits(ids[first], [records[index].record for index in rest]):
            doubts[known.primary(ids[first]), ids[rest[0]]] = f"{group.reason}, but a different DOI or PMID"
            first, *rest = rest
        if rest:
            found.merges.append(Merge(ids[first], [ids[i] for i in rest], group.reason, first >= first_new))
    found.doubts = [(first, second, reason) for (first, second), reason in doubts.items() if first != second]
    primaries = {known.primary(merge.into) for merge in found.merges if not merge.is_among_new}
    found.revived = len(primaries - known.standing)
    return found


def _whole(ids: list[int], unsaved: Mapping[int, Record]) -> Iterator[Record]:
    """These citations as they were imported, in this order."""
    for chunk in chunks(ids):
        found = Citation.objects.filter(pk__in=among(chunk)).values("pk", "as_imported", *WHOLE_RECORD)
        rows = {row["pk"]: row | row["as_imported"] for row in found}
        for pk in chunk:
            # One that has been deleted meanwhile says nothing.
            yield (
                Record(**{name: rows[pk][name] for name in WHOLE_RECORD})
                if pk in rows
                else unsaved.get(pk, Record())
            )


class _Known:
    """The project's records as they were imported, copies too, so that a file seen before adds nothing."""

    def __init__(self, project: Project) -> None:
        self.ids: list[int] = []
        self.records: list[MatchFields] = []
        self._parents: dict[int, int] = {}
        self.standing: set[int] = set()
        for state, row in _rows(project):
            if state == ImportState.DONE:
                self.standing.add(row["pk"])
            self.ids.append(row["pk"])
            self.records.append(match_fields(row | row["as_imported"]))
            if row["duplicate_of"]:
                self._parents[row["pk"]] = row["duplicate_of"]
        self._identifiers: dict[int, set[tuple[str, str]]] = defaultdict(set)
        merged = {*self._parents, *self._parents.values()}
        for pk, record in zip(self.ids, self.records, strict=True):
            if pk in merged:
                self._identifiers[self.primary(pk)] |= _identifiers([record])

    def primary(self, pk: int) -> int:
        passed = set()
        while pk in self._parents and pk not in passed:
            passed.add(pk)
            pk = self._parents[pk]
        return pk

    def admits(self, pk: int, records: list[Citable]) -> bool:
        """The rules compare one record at a time, but another of its cluster may have a different DOI."""
        held, theirs = self._identifiers[self.primary(pk)], _identifiers(records)
        if {kind for kind, _ in theirs - held} & {kind for kind, _ in held}:
            return False
        held |= theirs
        return True


def _identifiers(records: list[Citable]) -> set[tuple[str, str]]:
    return {
        (kind, value.lower()) for r in records for kind, value in (("doi", r.doi), ("pmid", r.pmid)) if value
    }


def _rows(project: Project) -> Iterator[tuple[str, dict[str, Any]]]:
    """Of an undone import, only what people worked on: importing that again brings their work back."""
    worked_on = Q()
    for model in (Decision, Note, Tagging, FullTextFile):
        worked_on |= Q(Exists(model._default_manager.filter(citation=OuterRef("pk"))))
    for state, wanted in ((ImportState.DONE, Q()), (ImportState.UNDONE, worked_on)):
        citations = Citation.objects.filter(wanted, batch__in=project.imports.filter(state=state))
        for ids in chunks(sorted(citations.values_list("pk", flat=True))):
            rows = Citation.objects.filter(pk__in=among(ids)).order_by("pk")
            for row in rows.values("pk", "duplicate_of", "as_imported", "abstract", *_AS_THEY_ARE):
                yield state, row
