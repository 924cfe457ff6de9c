"""Reading an import's file again, in the encoding that a lead chose.

A finished import's citations get their new text in place, so they keep their ids and all the work done on
them. Every step can be repeated, and the request stands until the last, so a crash only delays it.
"""

from collections.abc import Iterator
from dataclasses import replace

from screening.actions import bulk_sql, pool
from screening.actions.batches import paced
from screening.actions.duplicates import merging
from screening.actions.importing import import_files
from screening.actions.locking import locked
from screening.formats import ENCODINGS, FormatError, Record, UnclearTableError
from screening.formats.work.work_columns import work_columns
from screening.models.citations import RECORD_FIELDS, Citation
from screening.models.duplicates import BY_HAND
from screening.models.imports import Ask, Import, ImportState
from screening.models.notes import Note
from screening.workers.leases import Lease

from . import preparing, rematching, writing
from .kept_apart import ExportedRows

OTHER_RECORDS = "The file would hold other records than those that were imported."
WORK_NOT_MENDED = (
    "The file's names, tags, reasons and notes on decisions keep the spelling of its first reading. "
    "To have those read again, undo the import, import the file again and choose its encoding first."
)


def read_again(import_: Import, lease: Lease) -> None:
    try:
        if import_.state == ImportState.DONE:
            _mend(import_, lease)
        else:
            _start_over(import_)
    except FormatError as error:
        refuse(import_, str(error))


def refuse(import_: Import, cause: str) -> None:
    label = ENCODINGS.get(import_.next_encoding, import_.next_encoding)
    import_.change(next_encoding="", error=f"The encoding was not changed to {label}. {cause}")


def _start_over(import_: Import) -> None:
    """For one that waits to be mapped, and may have been cancelled since."""
    mapping = {field: name for field, name in _mapping(import_).items() if name}
    Import.objects.filter(pk=import_.pk, state=ImportState.NEEDS_MAPPING).update(
        state=ImportState.WAITING,
        chosen_encoding=import_.next_encoding,
        # A lead who was asked once sees the new text before anything is imported.
        ask=Ask.IF_UNCLEAR if import_.ask == Ask.IF_UNCLEAR else Ask.ALWAYS,
        mapping=mapping,
        preview={},
        work=[],
        error="",
    )
    import_.change(next_encoding="")


def _mend(import_: Import, lease: Lease) -> None:
    stored = list(import_.citations.order_by("pk").values_list("pk", "packed_file", "line"))
    ids, mapping, exported = [pk for pk, *_ in stored], _mapping(import_), ExportedRows()
    with import_files.opened_file(import_) as before:
        for _ in before:
            pass
    with import_files.opened_file(import_, import_.next_encoding, mapping) as reading:
        places, first = [], []
        for position, record in enumerate(reading):
            places.append((record.member, record.line))
            first += [record] * (position < preparing.RECORDS_SHOWN)
            exported.add(position, record)
    if places != [tuple(place) for _, *place in stored]:
        raise FormatError(OTHER_RECORDS)
    affected: list[int] = []
    with import_files.opened_file(import_, import_.next_encoding, mapping) as records:
        for chunk in paced(zip(ids, records, strict=True)):
            with locked(import_.project) as project:
                lease.confirm()
                affected += _rewrite(import_, dict(chunk), project.pool_version + 1)
                merging.reconcile(project, [pk for pk, _ in chunk])
                pool.changed(project)
    rematching.match_again(import_, affected, exported, ids, lease)
    merged = import_.citations.exclude(duplicate_of=None).exclude(merge_reason=BY_HAND).count()
    outdated = {*before.warnings, WORK_NOT_MENDED}
    import_.change(
        encoding=reading.encoding,
        chosen_encoding=import_.next_encoding,
        next_encoding="",
        error="",
        mapping=mapping,
        preview={"records": preparing.shown(first)},
        added=len(ids) - merged,
        merged=merged,
        suggested=rematching.open_pairs(import_),
        warnings=[
            *reading.warnings,
            *[WORK_NOT_MENDED] * bool(import_.earlier_work),
            *(warning for warning in import_.warnings if warning not in outdated),
        ],
    )


def _mapping(import_: Import) -> dict[str, str]:
    """The same columns, by the names that they have in the new encoding. Raises if it cannot be read so."""
    new, old = (_columns(import_, encoding) for encoding in (import_.next_encoding, import_.chosen_encoding))
    names = dict(zip(old, new, strict=False))
    return {field: names.get(name, name) for field, name in import_.mapping.items()}


def _columns(import_: Import, encoding: str) -> list[str]:
    try:
        with import_files.opened_file(import_, encoding, {}) as reading:
            return reading.columns
    except UnclearTableError as unclear:
        return unclear.columns


def _rewrite(import_: Import, records: dict[int, Record], pool_version: int) -> list[int]:
    """Returns those whose text depends on the encoding. A field that someone has edited stays as it is."""
    citations = Citation.objects.in_bulk(records)
    affected = []
    for pk, record in records.items():
        citation, row = citations[pk], writing.row_of(record)
        before = [citation.as_imported.get(name, getattr(citation, name)) for name in RECORD_FIELDS]
        if before != (after := [row[name] for name in RECORD_FIELDS]) or not str(after).isascii():
            affected.append(pk)
        if import_.work:
            _mend_notes(citation, replace(record, original=row["original"]))
        citation.as_imported = {name: row[name] for name in citation.edited}
        vars(citation).update({name: value for name, value in row.items() if name not in citation.edited})
        if pk in affected[-1:]:
            citation.edited_in = pool_version
    names = [*RECORD_FIELDS, "original", "as_imported", "edited_in"]
    bulk_sql.update(Citation, names, list(map(vars, citations.values())))
    return affected


def _mend_notes(citation: Citation, record: Record) -> None:
    if changes := list(_changed_cells(Record(original=citation.original), record)):
        for note in Note.objects.filter(citation=citation):
            lines = f"\n{note.text}\n"
            for old, new in changes:
                lines = lines.replace(f"\n{old}\n", f"\n{new}\n")
            Note.objects.filter(pk=note.pk).update(text=lines[1:-1])


def _changed_cells(old: Record, new: Record) -> Iterator[tuple[str, str]]:
    cells = (map(str.strip, work_columns(record).values()) for record in (old, new))
    return ((before, after) for before, after in zip(*cells, strict=False) if before and before != after)
