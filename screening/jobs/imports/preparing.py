"""A first look at a file: whether it can be read as it is, or needs a person or PubMed first."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import chain, islice
from typing import Any

from django.db import transaction

from screening import blobs
from screening.actions import import_files, jobs
from screening.actions.imports import FETCH_PUBMED, PUBMED
from screening.formats import Reading, Record, UnclearTableError
from screening.formats.readers import medline, pmid_list, pubmed_text, pubmed_xml, web_of_science
from screening.models.imports import Ask, Import, ImportState
from screening.rules.work_proposals import is_evident, proposals

RECORDS_SHOWN = 5
RECORDS_SAMPLED = 1000
COLUMNS_OFFERED = 60
LONGEST_SHOWN = 300
WORK_LEFT_OUT = "The file seems to hold earlier decisions, notes or tags. They were not mapped, so not read."

_SOURCES = {reader.NAME: PUBMED for reader in (medline, pmid_list, pubmed_text, pubmed_xml)}
_SOURCES[web_of_science.NAME] = "Web of Science"


def is_ready(upload: Import) -> bool:
    """If not, the import is left in the state that says what it waits for."""
    if blobs.version(upload.project_id, upload.records_blob):
        return True
    try:
        with import_files.opened_file(upload) as reading:
            return _look(upload, reading)
    except UnclearTableError as unclear:
        rows = [[cell[:LONGEST_SHOWN] for cell in row] for row in unclear.rows]
        preview = {"columns": unclear.columns, "rows": rows, "work": upload.preview.get("work")}
        upload.change(
            state=ImportState.NEEDS_MAPPING, error=str(unclear), preview=preview, mapping=unclear.mapping
        )
        return False


def shown(records: list[Record]) -> list[dict[str, Any]]:
    return [
        {
            "title": record.title[:LONGEST_SHOWN],
            "authors": "; ".join(record.authors)[:LONGEST_SHOWN],
            "journal": record.journal[:LONGEST_SHOWN],
            "year": record.year,
            "abstract": record.abstract[:LONGEST_SHOWN],
        }
        for record in records[:RECORDS_SHOWN]
    ]


def _look(upload: Import, reading: Reading) -> bool:
    sample = list(islice(reading, RECORDS_SAMPLED))
    upload.change(format=reading.format[:200])
    Import.objects.filter(pk=upload.pk, source="").update(source=_SOURCES.get(reading.format, ""))
    if reading.format == pmid_list.NAME:
        with transaction.atomic():
            upload.change(state=ImportState.FETCHING)
            jobs.request(FETCH_PUBMED, upload.project_id, upload.pk)
        return False
    has_work = any(map(is_evident, proposals(sample)))
    if upload.ask == Ask.ALWAYS or (upload.ask == Ask.IF_EARLIER_WORK and has_work):
        _ask(upload, reading, sample)
        return False
    never_asked = not upload.work and upload.preview.get("work") is None
    upload.warnings = [WORK_LEFT_OUT] * (has_work and never_asked)
    return True


def _ask(upload: Import, reading: Reading, sample: list[Record]) -> None:
    preview: dict[str, Any] = {"columns": reading.columns, "records": shown(sample), "count": 0}

    def counted(records: Iterable[Record]) -> Iterator[Record]:
        for record in records:
            preview["count"] += 1
            yield record

    preview["work"] = [
        asdict(proposal.column) | {"seen": proposal.seen}
        for proposal in proposals(counted(chain(sample, reading)))[:COLUMNS_OFFERED]
    ]
    upload.change(
        state=ImportState.NEEDS_MAPPING, format=reading.format[:200], preview=preview, mapping=reading.mapping
    )
