"""The submission's tables as CSV. They name no reviewer and hold no abstract, so that they can be shared."""

from collections.abc import Iterable, Iterator, Sequence
from tempfile import SpooledTemporaryFile
from typing import IO

from django.utils import timezone

from screening.formats import write_csv
from screening.formats.limits import MEGABYTE
from screening.models.citations import Citation
from screening.models.projects import Membership
from screening.queries.deciding.withheld import withheld_outcomes
from screening.queries.finishing.methods import Methods
from screening.queries.finishing.report import Report
from screening.queries.finishing.submission.reports import ListedReport, ReportLists
from screening.rules.chunks import chunks

_FIELDS = ["authors", "year", "title", "journal", "volume", "issue", "pages", "doi", "pmid", "retracted"]
_SEARCH_FIELDS = ["kind", "source", "platform", "searched_on", "strategy", "translation"]
# The boxes in which a record can end. One that is in two ends in the later.
_ENDS = {
    "ineligible_by_machine": "marked as ineligible by automation before screening",
    "not_screened": "not screened",
    "excluded_by_people": "excluded by people",
    "excluded_by_machine": "excluded by automation",
    "unsettled": "awaiting a decision",
    "sought": "report sought",
    "not_retrieved": "report not retrieved",
    "awaiting": "report awaiting a decision",
    "excluded": "report excluded",
    "awaiting_classification": "report awaiting classification",
    "ongoing": "report of an ongoing study",
    "reports_included": "report included",
}


def tables(lead: Membership, found: Report, lists: ReportLists, text: Methods) -> dict[str, IO[bytes]]:
    """A table that would have no rows is left out."""
    counts = [
        (each.section, each.item.key, each.item.label, each.item.number, each.note) for each in found.numbers
    ]
    searches = [
        (
            str(count.search.round),
            *(getattr(count.search, name) for name in _SEARCH_FIELDS),
            count.identified,
            count.duplicates_before_import,
            count.search.removed_for_other_reasons,
        )
        for count in found.identification.searches
    ]
    of_searches = ["records_identified", "duplicates_removed_before_import", "removed_for_other_reasons"]
    included = [(each.study, version(each), *_fields(each)) for each in lists.included]
    excluded = [(each.study, each.reason, *_fields(each)) for each in lists.excluded]
    changes = [
        (timezone.localdate(each.at), each.what, each.screened, each.old, each.new)
        for each in text.criteria_changes
    ]
    contents: dict[str, tuple[list[str], Sequence[Sequence[object]]]] = {
        "prisma-counts.csv": (["section", "box", "wording", "count", "note"], counts),
        "searches.csv": (["version", *_SEARCH_FIELDS, *of_searches], searches),
        "included-studies.csv": (["study", "included_in", *_FIELDS], included),
        "excluded-reports.csv": (["study", "reason", *_FIELDS], excluded),
        "criteria-changes.csv": (["date", "changed", "records_screened", "before", "after"], changes),
    }
    files = {name: _file(columns, rows) for name, (columns, rows) in contents.items() if rows}
    return files | {"records.csv": _file(["found_by", "outcome", *_FIELDS], _records(lead, found))}


def version(report: ListedReport) -> str:
    return "This version" if report.is_new else "Previous version"


def _fields(report: ListedReport) -> list[object]:
    return _cells(*(getattr(report.citation, name) for name in _FIELDS))


def _cells(*fields: object) -> list[object]:
    """Winnow may not have checked for a retraction, so it never says "no"."""
    *reference, is_retracted = fields
    return [*reference, "yes" if is_retracted else ""]


def _records(lead: Membership, found: Report) -> Iterator[list[object]]:
    """Every record that the diagram's columns count."""
    ends = {pk: outcome for key, outcome in _ENDS.items() for pk in found.ids(key)}
    ends |= dict.fromkeys(withheld_outcomes(lead), "withheld until you have voted")
    records = [("Previous version", ends[pk], pk) for pk in found.ids("sought_again")]
    for count in found.identification.current:
        records += [(str(count.search), ends[pk], pk) for pk in count.citations]
        records += [(str(count.search), "duplicate", pk) for pk in count.duplicates]
    for chunk in chunks(records):
        rows = Citation.objects.filter(pk__in=[pk for _, _, pk in chunk]).values_list("pk", *_FIELDS)
        fields = {pk: _cells(*rest) for pk, *rest in rows}
        yield from ([source, outcome, *fields[pk]] for source, outcome, pk in chunk)


def _file(columns: list[str], rows: Iterable[Iterable[object]]) -> IO[bytes]:
    file = SpooledTemporaryFile(MEGABYTE)  # noqa: SIM115 (the zip's writer closes it)
    for part in write_csv(columns, rows):
        file.write(part)
    file.seek(0)
    return file
