"""What a team takes on to data extraction: lists of reports, and the included PDFs."""

import re
from collections.abc import Iterator
from typing import IO

from screening import storage
from screening.errors import Unavailable
from screening.formats import Record, ReportList, Screened, write_csv
from screening.formats.work import own_columns as own
from screening.formats.writers.zipped import write_zip
from screening.models.citations import RECORD_FIELDS, Citation
from screening.models.full_texts import FullTextFile, FullTextStatus
from screening.models.projects import Membership
from screening.queries.full_text.files import files_of
from screening.queries.full_text.outcomes import Exclusion, exclusions
from screening.queries.full_text.studies import StudyReports, status_of, studies, with_reports
from screening.rules.chunks import chunks
from screening.rules.studies import distinct_names

MISSING_PDFS = "Missing PDFs.csv"
MAX_STEM_BYTES = 150

# With the prefix, so that no import takes them for work on abstracts.
STUDY, DECISION, REASON, PASSAGES, PDF = (
    own.FULL_TEXT + name for name in (own.STUDY, own.STATUS, own.STATUS_REASON, "passages", "pdf")
)
_UNFIT_FOR_A_NAME = re.compile(r'[<>:"/\\|?*.]')
_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d", re.IGNORECASE)  # Windows makes no such file

Listed = tuple[FullTextStatus, dict[str, object]]


def included_studies(lead: Membership) -> tuple[Iterator[Screened], ReportList]:
    """A row for each included report, by study."""
    listed: list[Listed] = [
        (report, {STUDY: study.name, PDF: f"{stem}.pdf" if report.article_id else ""})
        for study, report, stem in _included(lead)
    ]
    return _rows(listed), ReportList(extra=[DECISION, PDF])


def excluded_reports(lead: Membership) -> tuple[Iterator[Screened], ReportList]:
    excluded = exclusions(lead.project)
    found = with_reports(
        [study for study in studies(lead) if not excluded.keys().isdisjoint(study.citation_ids)]
    )
    listed: list[Listed] = [
        (report, {STUDY: study.name, REASON: why.wording, PASSAGES: _passages(why)})
        for study in found
        for report in study.reports
        if (why := excluded.get(report.pk))
    ]
    return _rows(listed), ReportList(extra=[DECISION, REASON, PASSAGES])


def included_pdfs(lead: Membership) -> Iterator[bytes]:
    """A zip of the articles and their supplements, and a list of what it lacks."""
    return write_zip(_files(_included(lead)))


def _included(lead: Membership) -> list[tuple[StudyReports, FullTextStatus, str]]:
    """Each with the name of its PDF, which is valid and distinct on any file system."""
    found = with_reports([study for study in studies(lead) if study.is_included])
    pairs = [(study, report) for study in found for report in study.included]
    stems = [
        _stem(study.name) + (f" - report {study.included.index(report) + 1}" * (len(study.included) > 1))
        for study, report in pairs
    ]
    distinct = distinct_names([(stem, True) for stem in stems])
    return [(*pair, stem) for pair, stem in zip(pairs, distinct, strict=True)]


def _stem(name: str) -> str:
    shown = _UNFIT_FOR_A_NAME.sub(" ", "".join(filter(str.isprintable, name)))
    stem = " ".join(shown.encode()[:MAX_STEM_BYTES].decode(errors="ignore").split())
    return stem if stem and not _DEVICE.fullmatch(stem) else f"Study {stem}".strip()


def _rows(listed: list[Listed]) -> Iterator[Screened]:
    for chunk in chunks(listed):
        rows = Citation.objects.filter(pk__in=[report.pk for report, _ in chunk])
        records = {row.pop("pk"): Record(**row) for row in rows.values("pk", "original", *RECORD_FIELDS)}
        for report, columns in chunk:
            yield Screened(records[report.pk], extra=columns | {DECISION: status_of(report)})


def _passages(exclusion: Exclusion) -> str:
    quoted = (
        " ".join(
            filter(None, [made.passage and f"“{made.passage}”", f"(page {made.page})" if made.page else ""])
        )
        for made in exclusion.decisions
    )
    return "\n".join(dict.fromkeys(filter(None, quoted)))


def _files(
    included: list[tuple[StudyReports, FullTextStatus, str]],
) -> Iterator[tuple[str, IO[bytes] | bytes]]:
    missing: list[list[object]] = []
    for study, report, stem in included:
        files, citation = list(files_of(report.pk).filter(removed_at=None)), report.citation
        supplements = {file.digest: file for file in files if file.is_supplement}.values()
        wanted: dict[str, FullTextFile | None] = {
            f"{stem}.pdf": next((file for file in files if file.pk == report.article_id), None),
            **{f"Supplements/{stem} - supplement {n}.pdf": file for n, file in enumerate(supplements, 1)},
        }
        for name, file in wanted.items():
            content, cause = None, "No readable PDF has been added."
            try:
                content = file and storage.open(file.project_id, file.digest)
            except (FileNotFoundError, Unavailable):  # the download has begun, so it cannot be refused
                cause = f"“{name}” could not be read from the server's storage."
            if content:
                yield name, content
            else:
                missing.append(
                    [study.name, citation.title, citation.year, citation.doi, citation.pmid, cause]
                )
    if missing:
        yield MISSING_PDFS, b"".join(write_csv(["study", "title", "year", "doi", "pmid", "cause"], missing))
