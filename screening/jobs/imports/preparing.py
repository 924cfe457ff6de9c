"""A first look at a file: whether it can be read as it is, or needs a person or PubMed first."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import chain, islice
from typing import Any

from django.db import transaction

from screening import blobs
from screening.actions import jobs
from screening.actions.importing import import_files
from screening.actions.importing.imports import FETCH_PUBMED, PUBMED
from screening.formats import Reading, Record, UnclearTableError
from screening.formats.readers import medline, pmid_list, pubmed_text, pubmed_xml, web_of_science
from screening.models.imports import Ask, Import, ImportState
from screening.rules.work_proposals import is_evident, proposals

RECORDS_SHOWN = 5
RECORDS_SAMPLED = 1000
COLUMNS_OFFERED = 60
MAX_SHOWN_LENGTH = 300
WORK_LEFT_OUT = "The file seems to hold earlier decisions, notes or tags. They were not mapped, so not read."

_SOURCES = {reader.NAME: PUBMED for reader in (medline, pmid_list, pubmed_text, pubmed_xml)}
_SOURCES[web_of_science.NAME] = "Web of Science"


def prepare(import_: Import) -> None:
    """Leave the import running if it can be read, and otherwise put it in the state that it must wait in."""
    if blobs.version(import_.project_id, import_.records_blob):
        return
    try:
        with import_files.opened_file(import_) as reading:
            _look(import_, reading)
    except UnclearTableError as unclear:
        rows = [[cell[:MAX_SHOWN_LENGTH] for cell in row] for row in unclear.rows]
        preview = {"columns": unclear.columns, "rows": rows, "work": import_.preview.get("work")}
        import_.change(
            state=ImportState.NEEDS_MAPPING, error=str(unclear), preview=preview, mapping=unclear.mapping
        )


def shown(records: list[Record]) -> list[dict[str, Any]]:
    return [
        {
            "title": record.title[:MAX_SHOWN_LENGTH],
            "authors": "; ".join(record.authors)[:MAX_SHOWN_LENGTH],
            "journal": record.journal[:MAX_SHOWN_LENGTH],
            "year": record.year,
            "abstract": record.abstract[:MAX_SHOWN_LENGTH],
        }
        for record in records[:RECORDS_SHOWN]
    ]


def _look(import_: Import, reading: Reading) -> None:
    sample = list(islice(reading, RECORDS_SAMPLED))
    import_.change(format=reading.format[:200])
    Import.objects.filter(pk=import_.pk, source="").update(source=_SOURCES.get(reading.format, ""))
    if reading.format == pmid_list.NAME:
        with transaction.atomic():
            import_.change(state=ImportState.FETCHING)
            jobs.request(FETCH_PUBMED, import_.project_id, import_.pk)
        return
    has_work = any(map(is_evident, proposals(sample)))
    if import_.ask == Ask.ALWAYS or (import_.ask == Ask.IF_EARLIER_WORK and has_work):
        _ask(import_, reading, sample)
        return
    never_asked = not import_.work and import_.preview.get("work") is None
    import_.warnings = [WORK_LEFT_OUT] * (has_work and never_asked)


def _ask(import_: Import, reading: Reading, sample: list[Record]) -> None:
    preview: dict[str, Any] = {"columns": reading.columns, "records": shown(sample), "count": 0}

    def counted(records: Iterable[Record]) -> Iterator[Record]:
        for record in records:
            preview["count"] += 1
            yield record

    preview["work"] = [
        asdict(proposal.column) | {"seen": proposal.seen}
        for proposal in proposals(counted(chain(sample, reading)))[:COLUMNS_OFFERED]
    ]
    import_.change(
        state=ImportState.NEEDS_MAPPING, format=reading.format[:200], preview=preview, mapping=reading.mapping
    )
