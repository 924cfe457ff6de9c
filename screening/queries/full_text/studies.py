"""A project's studies, worked out from the links.

A link stays on the citation on which it was made, and counts for that citation's primary. So merging and
unmerging change no link, and two studies that come to share a report are one for as long as they do.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from screening import access
from screening.models.full_texts import FullTextStatus, Study, sought
from screening.models.imports import ImportState
from screening.models.projects import Membership, Project
from screening.queries.duplicates.clusters import clusters
from screening.queries.duplicates.work import still_counts
from screening.rules.chunks import chunks
from screening.rules.consensus import Status
from screening.rules.full_text_words import status_word
from screening.rules.studies import distinct_names, proposed_name

_NAMING = ["pk", "status", "state", "citation__authors", "citation__year", "citation__title"]


@dataclass
class StudyReports:
    """One study. A report that is linked to no other is a study of its own."""

    name: str
    reports: list[FullTextStatus]  # those that are sought, the included first and then the oldest
    citation_ids: list[int]  # with those that are not sought now
    stored: list[Study]  # none until it is linked or named, and several if a merge joined them

    @property
    def included(self) -> list[FullTextStatus]:
        return list(filter(is_included, self.reports))

    @property
    def is_included(self) -> bool:
        return bool(self.included)

    @property
    def not_sought(self) -> int:
        return len(self.citation_ids) - len(self.reports)

    @property
    def chosen_name(self) -> str:
        return next((study.name for study in self.stored if study.name), "")


def status_of(report: FullTextStatus) -> str:
    return status_word(report.status, report.state)


def is_included(report: FullTextStatus) -> bool:
    """Of one that is sought."""
    return status_of(report) == "included"


def is_excluded(report: FullTextStatus) -> bool:
    return status_of(report) == "excluded"


def studies(lead: Membership, only: Collection[int] | None = None) -> list[StudyReports]:
    """Those with a report that is sought, by name."""
    access.require_lead(lead)
    found = [study for study in all_studies(lead.project, only) if study.reports]
    return sorted(found, key=lambda study: study.name.casefold())


def included_studies(lead: Membership) -> list[StudyReports]:
    included = lead.project.full_texts.filter(status=Status.RELEVANT).values_list("pk", flat=True)
    return [study for study in studies(lead, set(included)) if study.is_included]


def study_of(lead: Membership, citation_id: int) -> StudyReports | None:
    """None for a report that is not sought."""
    return next(
        (s for s in studies(lead, [citation_id]) if any(each.pk == citation_id for each in s.reports)), None
    )


def by_citation(found: list[StudyReports]) -> dict[int, StudyReports]:
    return {pk: study for study in found for pk in study.citation_ids}


def all_studies(project: Project, only: Collection[int] | None = None) -> list[StudyReports]:
    """Does not check blinding. `only` keeps those with one of these citations, under the same names."""
    if only is not None and not only:
        return []
    rows = project.full_texts.values_list(*_NAMING, named=True)
    reports = {row.pk: row for row in rows.filter(sought())}
    links = _links(project)
    aside = {
        row.pk: row for chunk in chunks(links.keys() - reports.keys()) for row in rows.filter(pk__in=chunk)
    }
    stored = project.studies.in_bulk()
    found, wanted = [], []
    for ids, study_ids in _groups({pk: links.get(pk, set()) for pk in sorted({*reports, *links})}):
        own = sorted((reports[pk] for pk in ids if pk in reports), key=_main_first)
        if named_after := own or [aside[pk] for pk in ids if pk in aside]:
            study = StudyReports("", [], ids, [stored[pk] for pk in study_ids if pk in stored])
            found.append((study, [row.pk for row in own]))
            wanted.append((study.chosen_name or proposed_name(*named_after[0][-3:]), bool(study.chosen_name)))
    for (study, _), name in zip(found, distinct_names(wanted), strict=True):
        study.name = name
    if only is not None:
        found = [(study, ids) for study, ids in found if any(pk in only for pk in study.citation_ids)]
    whole = project.full_texts.select_related("citation").defer("citation__abstract", "citation__original")
    read = whole.in_bulk([pk for _, ids in found for pk in ids])
    for study, ids in found:
        study.reports = [read[pk] for pk in ids if pk in read]
    return [study for study, _ in found]


def _main_first(report: Any) -> tuple[bool, bool, int, int]:
    year = report.citation__year
    return not is_included(report), year is None, year or 0, report.pk


def _links(project: Project) -> dict[int, set[int]]:
    """The studies of each citation in the pool that has any, on itself or on a copy."""
    linked = project.full_texts.exclude(study=None).values_list("pk", "study", "linked_at")
    own = {pk: (study, linked_at) for pk, study, linked_at in linked}
    links = defaultdict(set)
    for cluster in clusters(own):
        if cluster[0].batch.state == ImportState.DONE:
            for citation in cluster:
                study, linked_at = own.get(citation.pk, (None, None))
                if study and still_counts(citation, linked_at):
                    links[cluster[0].pk].add(study)
    return links


def _groups(links: dict[int, set[int]]) -> list[tuple[list[int], list[int]]]:
    """The citations and the studies that links join, however indirectly."""
    members = defaultdict(list)
    for pk, study_ids in links.items():
        for study in study_ids:
            members[study].append(pk)
    groups, seen = [], set()
    for first in links:
        reached, joined, group = [first], set[int](), []
        while reached:
            if (pk := reached.pop()) not in seen:
                seen.add(pk)
                group.append(pk)
                reached += [other for study in links[pk] - joined for other in members[study]]
                joined |= links[pk]
        if group:
            groups.append((sorted(group), sorted(joined)))
    return groups
