"""Citations with the work done on them, as much of it as the member may see."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from screening import access
from screening.formats import FiledDecision, Layout, Record, Screened
from screening.formats.work.blinding import for_blind_reviewer
from screening.formats.work.own_columns import FOUND_IN, FULL_TEXT, MODEL_ANSWER, MODEL_GROUNDS, RULED_AS
from screening.models.citations import RECORD_FIELDS, Citation
from screening.models.decisions import Decision, DecisionKind
from screening.models.notes import Note, NoteKind, Tagging
from screening.models.projects import Membership
from screening.queries.citations import citation_filter
from screening.queries.citations.model_answers import answers_on, settling
from screening.queries.citations.notes import tags_on, visible_notes
from screening.queries.citations.sources import source_names
from screening.queries.columns import among, ids_of, whole_rows
from screening.queries.deciding.resolutions import resolutions_to_export
from screening.queries.duplicates.clusters import doubtful_pairs
from screening.queries.full_text.exported_work import FullTextWork
from screening.queries.ranking.predictions import predictions
from screening.rules.chunks import chunks
from screening.stages import STAGES

INTERVAL = ["probability_low", "probability_high"]


def screened(member: Membership, filters: Mapping[str, Any]) -> tuple[Iterator[Screened], Layout]:
    """The citations that the filters select, read a few hundred at a time."""
    ids = ids_of(citation_filter.matching(member, filters)).tolist()
    export = _Export(member)
    extra = [*INTERVAL * export.sees_others, FOUND_IN]
    layout = Layout(
        list(export.names.values()),
        export.sees_others,
        extra,
        export.full_texts.assessors,
        withholds=not export.withheld.isdisjoint(ids),
        last=[*export.resolutions, *[MODEL_ANSWER, MODEL_GROUNDS] * export.has_answers],
    )
    return (citation for chunk in chunks(ids) for citation in export.rows(chunk)), layout


class _Export:
    def __init__(self, member: Membership) -> None:
        self.member, project = member, member.project
        self.sees_others = access.sees_others(member)
        self.predictions = predictions(project) if self.sees_others else None
        self.withheld_abstracts, later = (
            set(access.withheld(stage, member).values_list("pk", flat=True)) for stage in STAGES
        )
        self.withheld = self.withheld_abstracts | later
        self.resolutions = {
            prefix + RULED_AS: found
            for prefix, stage in zip(("", FULL_TEXT), STAGES, strict=True)
            if self.sees_others and (found := resolutions_to_export(stage, member))
        }
        self.has_answers = project.setups.exists()
        # Few citations have these, and the queries that keep them blind are slow to make.
        self.noted = set(Note.objects.filter(member__project=project).values_list("citation", flat=True))
        self.tagged = set(Tagging.objects.filter(tag__project=project).values_list("citation", flat=True))
        self.merged = set(project.citations.exclude(duplicate_of=None).values_list("duplicate_of", flat=True))
        self.sources = source_names(member)
        mapped = project.imports.values_list("pk", "work")
        self.taken = {(pk, column["name"]) for pk, work in mapped for column in work}
        self.kept_apart: dict[int, list[int]] = defaultdict(list)
        judged = doubtful_pairs(project).filter(distinct=True).values_list("first", "second")
        for number, pair in enumerate(sorted(judged), 1):
            for pk in pair:
                self.kept_apart[pk].append(number)
        self.names: dict[int, str] = {}
        for person in project.members.select_related("user").order_by("pk") if self.sees_others else [member]:
            name = person.user.email if person.user.is_active else str(person.user)
            self.names[person.pk] = f"{name} ({person.pk})" if name in self.names.values() else name
        self.full_texts = FullTextWork(member, self.names)

    def rows(self, ids: list[int]) -> Iterator[Screened]:
        decisions, notes = self._decisions(ids), self._notes(self.noted.intersection(ids))
        tags = tags_on(self.member, tagged) if (tagged := self.tagged.intersection(ids)) else {}
        copies, probabilities = (
            self._imports_of_copies(self.merged.intersection(ids)),
            self._probabilities(ids),
        )
        assessed = self.full_texts.on(ids)
        answers = self._answers(ids) if self.has_answers else {}
        found, wanted = (
            Citation.objects.filter(pk__in=among(ids)).order_by("pk"),
            [*RECORD_FIELDS, "original"],
        )
        for pk, status, import_id, *values in whole_rows(found, "pk", "status", "batch", *wanted):
            row = dict(zip(wanted, values, strict=True))
            row["original"] = self._original(pk, row["original"], import_id)
            sees_status = access.sees_status(self.member, status, pk in self.withheld_abstracts)
            probability, *interval = probabilities.get(pk, (None, None, None))
            found_in = dict.fromkeys(self.sources[b] for b in (import_id, *copies[pk]) if b in self.sources)
            for _, decision in decisions[pk]:
                if decision.note:
                    notes[pk][decision.person].append(decision.note)
            yield Screened(
                Record(**row),
                id=pk,
                decision=status if sees_status else "",
                votes=[vote for kind, vote in decisions[pk] if kind == DecisionKind.VOTE],
                ruling=next((ruling for kind, ruling in decisions[pk] if kind == DecisionKind.RULING), None),
                notes={name: "\n".join(texts) for name, texts in notes[pk].items()},
                reasons=list(dict.fromkeys(made.reason for _, made in decisions[pk] if made.reason)),
                tags=[tag.name for tag in tags.get(pk, ())],
                probability=probability,
                extra={
                    FOUND_IN: list(found_in),
                    **dict(zip(INTERVAL, interval, strict=True)),
                    **{column: how.get(pk) for column, how in self.resolutions.items()},
                    **answers.get(pk, {}),
                },
                kept_apart=self.kept_apart.get(pk, ()),
                full_text=assessed[pk],
                withheld=pk in self.withheld,
            )

    def _answers(self, ids: list[int]) -> dict[int, dict[str, str]]:
        votes = settling(self.member.project).filter(citation__in=ids)
        voted = set(votes.values_list("answer", flat=True)) if self.sees_others else set()
        return {
            pk: {
                MODEL_ANSWER: f"model-labelled: {answer}{', as second reviewer' * (answer.pk in voted)} "
                f"({answer.setup}, prompt {answer.setup.prompt_version})",
                MODEL_GROUNDS: answer.why_none
                or "\n".join(
                    f"{asked.text}: {given.answer}, “{given.quote}”" for asked, given in answer.reasons
                ),
            }
            for pk, answer in answers_on(self.member, ids).items()
        }

    def _original(self, pk: int, original: dict[str, str], import_id: int) -> dict[str, str]:
        """Without the columns that were taken as work, which has moved on since."""
        if pk in self.withheld or not self.sees_others:
            return for_blind_reviewer(original)
        return {name: text for name, text in original.items() if (import_id, name) not in self.taken}

    def _decisions(self, ids: list[int]) -> dict[int, list[tuple[str, FiledDecision]]]:
        """Each with its kind, oldest first."""
        found = defaultdict(list)
        standing = Decision.objects.standing().filter(citation__in=among(ids))
        rows = standing.values_list(
            "pk", "citation", "member", "kind", "label", "reason__text", "note", "stands_in_for"
        )
        for _, citation, person, kind, label, reason, note, answered in sorted(rows):
            if citation in self.withheld_abstracts:
                continue
            if (name := self.names.get(person)) and (self.sees_others or kind == DecisionKind.VOTE):
                decision = FiledDecision(name, label, reason or "", note, self.names.get(answered))
                found[citation].append((kind, decision))
        return found

    def _notes(self, ids: set[int]) -> dict[int, dict[str, list[str]]]:
        notes: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        written = visible_notes(self.member).filter(citation__in=ids) if ids else []
        for note in sorted(written, key=lambda note: NoteKind.values.index(note.kind)):
            if name := self.names.get(note.member_id):
                heading = "" if note.kind == NoteKind.GENERAL else f"{note.get_kind_display()}: "
                notes[note.citation_id][name].append(heading + note.text)
        return notes

    def _imports_of_copies(self, ids: set[int]) -> dict[int, list[int]]:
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

    def _probabilities(self, ids: list[int]) -> dict[int, list[float]]:
        """Each with its interval."""
        if not self.predictions:
            return {}
        known, *columns = self.predictions
        places = np.flatnonzero(np.isin(known, list(set(ids) - self.withheld_abstracts)))
        rounded = np.round(np.array([column[places] for column in columns], float), 4)
        return dict(zip(known[places].tolist(), rounded.T.tolist(), strict=True))
