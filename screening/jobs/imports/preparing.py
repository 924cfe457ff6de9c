"""A first look at a file: whether it can be read as it is, or needs a person or PubMed first."""

from dataclasses import asdict
from itertools import chain, islice
from typing import Any

from django.db import transaction

from screening.actions import jobs
from screening.actions.importing import import_files, searches
from screening.actions.importing.imports import FETCH_PUBMED
from screening.actions.locking import locked
from screening.formats import Reading, Record, Survey, UnclearTableError, WorkColumn
from screening.formats.readers import pmid_list
from screening.models.imports import Ask, Import, ImportState
from screening.models.searches import Search
from screening.rules.sources import Proposal, propose
from screening.rules.work_proposals import columns_with_work, may_hold_decisions, proposals

RECORDS_SHOWN = 5
RECORDS_SAMPLED = 1000  # work that starts later is noticed while the citations are written
COLUMNS_OFFERED = 60
MAX_SHOWN_LENGTH = 300
MAX_COLUMNS_NAMED = 8


def prepare(import_: Import) -> None:
    """Leave the import running if it can be read, and otherwise put it in the state that it must wait in."""
    if import_files.needs_no_parsing(import_):
        return
    try:
        with import_files.opened_file(import_) as reading:
            _look(import_, reading)
    except UnclearTableError as unclear:
        rows = [[cell[:MAX_SHOWN_LENGTH] for cell in row] for row in unclear.rows]
        preview = {"columns": unclear.columns, "rows": rows, "work": import_.preview.get("work")}
        import_.change(
            state=ImportState.NEEDS_MAPPING,
            error=str(unclear),
            preview=preview,
            mapping=unclear.mapping,
            encoding=import_files.encoding_of(import_),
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


def must_ask(import_: Import, survey: Survey) -> bool:
    if import_.ask != Ask.IF_EARLIER_WORK:
        return import_.ask == Ask.ALWAYS
    # A table whose columns had to be mapped may name its decisions in words that are just as unknown.
    return bool(columns_with_work(survey)) or (bool(import_.mapping) and may_hold_decisions(survey))


def work_left_out(import_: Import, survey: Survey) -> list[str]:
    """A warning, if there is any."""
    taken = [WorkColumn(**column) for column in import_.work]
    left = [f"“{name[:80]}”" for name in columns_with_work(survey, but=taken)]
    named = ", ".join(left[:MAX_COLUMNS_NAMED]) + " and more" * (len(left) > MAX_COLUMNS_NAMED)
    return [
        f"The file seems to hold earlier decisions, notes or tags that were not mapped, so not read: {named}."
    ] * bool(left)


def ask(import_: Import) -> None:
    """Stop the import, and show what the whole file holds."""
    with import_files.opened_file(import_) as reading:
        first = list(islice(reading, RECORDS_SHOWN))
        survey = Survey(chain(first, reading))
    offered = proposals(survey)
    work = [
        asdict(proposal.column) | {"seen": proposal.seen}
        for place, proposal in enumerate(offered)
        if proposal.column.kind or place < COLUMNS_OFFERED
    ]
    preview = {"columns": reading.columns, "records": shown(first), "count": survey.count, "work": work}
    import_.change(
        state=ImportState.NEEDS_MAPPING,
        format=reading.format[:200],
        preview=preview,
        mapping=reading.mapping,
        encoding=reading.encoding,
        progress=0,
    )


def _look(import_: Import, reading: Reading) -> None:
    first = list(islice(reading, RECORDS_SAMPLED))
    sample = Survey(first)
    import_.change(format=reading.format[:200])
    _describe(import_, propose(reading.format, first))
    if reading.format == pmid_list.NAME:
        with transaction.atomic():
            import_.change(state=ImportState.FETCHING)
            jobs.request(FETCH_PUBMED, import_.project_id, import_.pk)
    elif must_ask(import_, sample):
        ask(import_)


def _describe(import_: Import, proposal: Proposal) -> None:
    """Only a new search, and only what the lead has not said."""
    with locked(import_.project):
        search = Search.objects.filter(imports=import_, by_hand=False).first()
        if search and search.imports.count() == 1 and search.source in ("", proposal.source):
            searches.set_source(search, proposal.source)
            search.platform = search.platform or proposal.platform
            search.save()
