"""Writing an import's citations, with their earlier work and merges, while no one can see them."""

from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

from django.db import transaction
from django.utils import timezone

from screening.actions import bulk_sql
from screening.actions.batches import paced
from screening.actions.duplicates import merging
from screening.actions.importing import import_files
from screening.formats import EarlierWork, Record, Survey, WorkColumn, extract_work
from screening.formats.work.blinding import set_work_aside
from screening.formats.work.work_columns import unpacked_columns
from screening.models.citations import RECORD_FIELDS, Citation
from screening.models.decisions import Decision
from screening.models.duplicates import DoubtfulPair
from screening.models.events import Event
from screening.models.full_texts import FullTextDecision
from screening.models.imports import Import
from screening.models.notes import Note, Tagging
from screening.rules.chunks import chunks
from screening.rules.duplicates.fields import Fields
from screening.workers.leases import Lease

from . import kept_apart, matching, preparing
from .earlier_work import WorkWriter, recount_exclusions

ROWS_A_TURN = 1000
READING_SHARE = 0.7  # of the progress bar
LARGE = 5000  # citations, past which the database's statistics are out of date
_STORED = (*RECORD_FIELDS, "line", "original")
_stored_values = attrgetter(*_STORED)


class UnmappedWork(Exception):
    """The file holds earlier work, and its lead is to be asked about it first."""


@dataclass
class Report:
    """By the names of Import's fields."""

    format: str = ""
    encoding: str = ""
    added: int = 0
    merged: int = 0
    suggested: int = 0
    preview: dict[str, Any] = field(default_factory=dict)
    earlier_work: dict[str, int] = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def write(import_: Import, lease: Lease) -> Report:
    report = Report()
    exported = kept_apart.ExportedRows()
    ids, compared, work = _write_citations(import_, lease, report, exported)
    if len(ids) > LARGE:
        bulk_sql.analyse(Citation)
    if work:
        writer = WorkWriter(import_)
        for chunk in paced(work.items()):
            with transaction.atomic():
                lease.confirm()
                writer.write({ids[index]: done for index, done in chunk})
        report.earlier_work = dict(+writer.counts)
        report.warnings += writer.warnings
    found = matching.match(import_.project, ids, compared)
    _write_pairs(import_, lease, found, exported.separate(found, ids))
    _write_merges(import_, lease, found, report)
    copies = {pk for merge in found.merges for pk in merge.copies}
    if merged := sum(done.by_machine and ids[index] in copies for index, done in work.items()):
        report.warnings.append(
            f"An exclusion by machine does not pass to a citation in a merge ({merged:,} in all)."
        )
    report.added = len(ids) - report.merged
    return report


def clear(import_: Import) -> None:
    """Delete what a run wrote without finishing. Copies come after their originals, so they go first."""
    written = sorted(import_.citations.values_list("pk", flat=True), reverse=True)
    for ids in paced(written):
        with transaction.atomic():
            for model in (Decision, FullTextDecision, Note, Tagging, Event):
                model._default_manager.filter(citation__in=ids).delete()
            Citation.objects.filter(pk__in=ids).only("pk").delete()
    if written:
        recount_exclusions(import_.project)
        import_.project.studies.filter(reports=None).delete()


def row_of(record: Record) -> dict[str, Any]:
    """By the names of Citation's fields."""
    row: dict[str, Any] = dict(zip(_STORED, _stored_values(record), strict=True), packed_file=record.member)
    set_work_aside(row)
    return row


def _write_citations(
    import_: Import, lease: Lease, report: Report, exported: kept_apart.ExportedRows
) -> tuple[list[int], list[Fields], dict[int, EarlierWork]]:
    """Returns their ids, enough of each to match it, and any earlier work by position."""
    ids: list[int] = []
    compared: list[Fields] = []
    work: dict[int, EarlierWork] = {}
    columns = [WorkColumn(**column) for column in import_.work]
    place: dict[str, Any] = {"project_id": import_.project_id, "batch_id": import_.pk}
    survey, left_out = Survey(), []
    with import_files.opened(import_) as reading:
        for records in chunks(reading, ROWS_A_TURN):
            report.preview = report.preview or {"records": preparing.shown(records)}
            rows = []
            for record in records:
                rows.append(row := row_of(record) | place)
                survey.add(unpacked_columns(row["original"]))
                exported.add(len(compared), record)
                if columns and (done := extract_work(record, columns)) != EarlierWork():
                    work[len(compared)] = done
                    where = Citation(packed_file=record.member, line=record.line).place_in_file
                    report.warnings += [f"At {where}: {problem}" for problem in done.problems]
                compared.append(Fields(matching.match_fields(row)))  # now, while a large file is read ahead
            with transaction.atomic():
                lease.confirm()
                ids += bulk_sql.insert(Citation, rows)
                import_.change(progress=READING_SHARE * reading.fraction_read)
        # PubMed and earlier reviews bring nothing to map.
        if not isinstance(reading, import_files.StoredRecords):
            if preparing.must_ask(import_, survey):
                raise UnmappedWork
            left_out = preparing.work_left_out(import_, survey)
        report.format = reading.format[:200] or import_.format
        report.encoding = reading.encoding
        report.skipped = [*import_.skipped, *map(str, reading.problems)]
        report.warnings = [*import_.warnings, *left_out, *reading.warnings, *report.warnings]
    return ids, compared, work


def _write_pairs(
    import_: Import, lease: Lease, found: matching.Matches, judged: list[kept_apart.Pair]
) -> None:
    """Before the merges, which move a copy's pairs to its primary."""
    pairs = [
        *((*doubt, False) for doubt in found.doubts),
        *((*pair, kept_apart.REASON, True) for pair in judged),
    ]
    for chunk in chunks(pairs):
        with transaction.atomic():
            lease.confirm()
            DoubtfulPair.objects.bulk_create(
                DoubtfulPair(
                    project_id=import_.project_id, first_id=a, second_id=b, reason=reason, distinct=distinct
                )
                for a, b, reason, distinct in chunk
            )


def _write_merges(import_: Import, lease: Lease, found: matching.Matches, report: Report) -> None:
    now, set_aside = timezone.now(), 0
    turns = list(chunks(found.merges))
    for number, merges in enumerate(turns):
        links = [
            {"id": pk, "duplicate_of_id": merge.into, "merged_at": now, "merge_reason": merge.reason}
            for merge in merges
            for pk in merge.copies
        ]
        with transaction.atomic():
            lease.confirm()
            bulk_sql.update(Citation, merging.LINK, links)
            import_.change(progress=READING_SHARE + (1 - READING_SHARE) * number / len(turns))
        # No lock is needed while the whole cluster is out of sight.
        hidden = [pk for merge in merges if merge.is_among_new for pk in merge.copies]
        set_aside += merging.reconcile(import_.project, hidden)
    report.merged = sum(len(merge.copies) for merge in found.merges) - found.revived
    report.suggested = len(found.doubts)
    if set_aside:
        report.warnings.append(
            f"Copies of one record had different decisions by one person ({set_aside:,} in all). "
            "The more inclusive decision stands."
        )
