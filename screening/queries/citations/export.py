"""Citations with the work done on them, as much of it as the member may see."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from screening import access
from screening.formats import FIELDS, Layout, Record, Screened
from screening.formats.work.blinding import for_blind_reviewer
from screening.models.citations import Citation
from screening.models.decisions import Decision, DecisionKind
from screening.models.imports import ImportState
from screening.models.notes import NoteKind
from screening.models.projects import Membership
from screening.queries.citations import citation_filter
from screening.queries.citations.notes import tags_on, visible_notes
from screening.queries.ranking.predictions import predictions
from screening.rules.chunks import chunks

INTERVAL = ["probability_low", "probability_high"]


def screened(member: Membership, filters: Mapping[str, Any]) -> tuple[Iterator[Screened], Layout]:
    """The citations that the filters select, read a few hundred at a time."""
    ids = sorted(citation_filter.matching(member, filters).values_list("pk", flat=True))
    export = _Export(member)
    extra = [*INTERVAL * export.sees_others, "found_in"]
    layout = Layout(list(export.names.values()), with_status=export.sees_others, extra=extra)
    return (citation for chunk in chunks(ids) for citation in export.rows(chunk)), layout


class _Export:
    def __init__(self, member: Membership) -> None:
        self.member, project = member, member.project
        self.sees_others = access.sees_others(member)
        self.predictions = predictions(project) if self.sees_others else None
        self.sources = {
            pk: source or name
            for pk, source, name in project.imports.filter(state=ImportState.DONE).values_list(
                "pk", "source", "file_name"
            )
        }
        self.names: dict[int, str] = {}
        for person in project.members.select_related("user").order_by("pk") if self.sees_others else [member]:
            name = person.user.email if person.user.is_active else str(person.user)
            self.names[person.pk] = f"{name} ({person.pk})" if name in self.names.values() else name

    def rows(self, ids: list[int]) -> Iterator[Screened]:
        votes, reasons, notes = self._work(ids)
        tags, copies = tags_on(self.member, ids), self._imports_of_copies(ids)
        wanted = [*FIELDS, "original", "pk", "status", "batch"]
        for row in Citation.objects.filter(pk__in=ids).order_by("pk").values(*wanted):
            pk, status, import_id = row.pop("pk"), row.pop("status"), row.pop("batch")
            if not self.sees_others:
                row["original"] = for_blind_reviewer(row["original"])
            probability, *interval = self._probability(pk)
            found_in = dict.fromkeys(self.sources[b] for b in (import_id, *copies[pk]) if b in self.sources)
            yield Screened(
                Record(**row),
                id=pk,
                decision=status if self.sees_others else "",
                decisions=votes[pk],
                notes={name: "\n".join(texts) for name, texts in notes[pk].items()},
                reasons=list(dict.fromkeys(reasons[pk])),
                tags=[tag.name for tag in tags.get(pk, ())],
                probability=probability,
                extra={"found_in": list(found_in), **dict(zip(INTERVAL, interval, strict=True))},
            )

    def _work(
        self, ids: list[int]
    ) -> tuple[dict[int, dict[str, str]], dict[int, list[str]], dict[int, dict[str, list[str]]]]:
        votes: dict[int, dict[str, str]] = defaultdict(dict)
        reasons: dict[int, list[str]] = defaultdict(list)
        notes: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        written = visible_notes(self.member).filter(citation__in=ids)
        for note in sorted(written, key=lambda note: NoteKind.values.index(note.kind)):
            if name := self.names.get(note.member_id):
                heading = "" if note.kind == NoteKind.GENERAL else f"{note.get_kind_display()}: "
                notes[note.citation_id][name].append(heading + note.text)
        decisions = Decision.objects.standing().filter(citation__in=ids).order_by("pk")
        for citation, person, kind, label, reason, remark in decisions.values_list(
            "citation", "member", "kind", "label", "reason__text", "note"
        ):
            if (name := self.names.get(person)) and (self.sees_others or kind == DecisionKind.VOTE):
                if kind == DecisionKind.VOTE:
                    votes[citation][name] = label
                if reason:
                    reasons[citation].append(reason)
                if remark:
                    notes[citation][name].append(remark)
        return votes, reasons, notes

    def _imports_of_copies(self, ids: list[int]) -> dict[int, list[int]]:
        import_ids = defaultdict(list)
        primary_of = {pk: pk for pk in ids}
        while primary_of:
            copies = [
                row
                for chunk in chunks(primary_of)
                for row in Citation.objects.filter(duplicate_of__in=chunk).values_list(
                    "pk", "duplicate_of", "batch"
                )
            ]
            primary_of = {pk: primary_of[parent] for pk, parent, _ in copies}
            for pk, _, import_id in sorted(copies):
                import_ids[primary_of[pk]].append(import_id)
        return import_ids

    def _probability(self, pk: int) -> list[float | None]:
        """With its interval."""
        if self.predictions:
            ids, *columns = self.predictions
            if (place := ids.searchsorted(pk)) < len(ids) and ids[place] == pk:
                return [round(float(column[place]), 4) for column in columns]
        return [None] * 3
