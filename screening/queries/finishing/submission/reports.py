"""The reports behind the diagram's full-text boxes, each with the name of its study."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from screening.models.citations import Citation
from screening.models.projects import Project
from screening.queries.finishing.report import Report
from screening.queries.full_text.outcomes import reason_wordings
from screening.queries.full_text.studies import all_studies, by_citation
from screening.rules.chunks import chunks
from screening.rules.studies import distinct_names, proposed_name

_AUTHORS_SHOWN = 6


class ListedReport(NamedTuple):
    study: str
    citation: Citation
    reason: str  # if it is excluded
    is_new: bool  # False if the previous version included it

    @property
    def reference(self) -> str:
        """In the Vancouver style, as far as the record allows. A retracted one says so first."""
        cited = self.citation
        authors = [*cited.authors[:_AUTHORS_SHOWN], *["et al"] * (len(cited.authors) > _AUTHORS_SHOWN)]
        volume = cited.volume + (cited.issue and f"({cited.issue})")
        place = ":".join(filter(None, [";".join(filter(None, [str(cited.year or ""), volume])), cited.pages]))
        names = ("; " if any("," in name for name in authors) else ", ").join(authors)
        parts = [" ".join(part.split()) for part in (names, str(cited), cited.journal, place)]
        sentences = [part if part[-1] in ".?!。" else f"{part}." for part in parts if part]
        ids = [cited.doi and f"doi:{cited.doi}", cited.pmid and f"PMID: {cited.pmid}"]
        return " ".join(filter(None, ["[Retracted]" * cited.retracted, *sentences, *ids]))


@dataclass(frozen=True)
class ReportLists:
    """Each is in the order of the studies' names. Only the first and the last reach back before an update."""

    included: list[ListedReport]
    excluded: list[ListedReport]
    awaiting_classification: list[ListedReport]
    ongoing: list[ListedReport]
    not_retrieved: list[ListedReport]
    dropped: list[ListedReport]


def report_lists(project: Project, found: Report) -> ReportLists:
    new = found.ids("reports_included")
    ids = {
        "included": found.ids("total_reports") or new,
        **{
            key: found.ids(key) for key in ("excluded", "awaiting_classification", "ongoing", "not_retrieved")
        },
        "dropped": found.ids("reports_dropped"),
    }
    rows = Citation.objects.defer("abstract", "original")
    wanted = sorted({pk for each in ids.values() for pk in each})
    citations = {citation.pk: citation for chunk in chunks(wanted) for citation in rows.filter(pk__in=chunk)}
    names, earlier = _study_names(project, citations), set(found.ids("earlier_reports"))
    reasons = reason_wordings(project)

    def listed(pks: Iterable[int]) -> list[ListedReport]:
        reports = (
            ListedReport(names[pk], citations[pk], reasons.get(pk, ""), pk not in earlier) for pk in pks
        )
        return sorted(reports, key=lambda r: (r.study.casefold(), r.citation.year or 0, r.citation.pk))

    return ReportLists(**{name: listed(pks) for name, pks in ids.items()})


def _study_names(project: Project, citations: dict[int, Citation]) -> dict[int, str]:
    """Those of the Studies page. A report of the previous version may not be on it."""
    studies = all_studies(project)
    names = {pk: study.name for pk, study in by_citation(studies).items()}
    others = [citations[pk] for pk in sorted(citations.keys() - names.keys())]
    proposed = [(proposed_name(each.authors, each.year, each.title), False) for each in others]
    distinct = distinct_names([*((study.name, True) for study in studies), *proposed])[len(studies) :]
    return names | {citation.pk: name for citation, name in zip(others, distinct, strict=True)}
