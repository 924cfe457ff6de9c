"""A project's studies, worked out from the links.

A link stays on the citation on which it was made, and counts for that citation's primary. So merging and
unmerging change no link, and two studies that come to share a report are one for as long as they do.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Q, QuerySet

from screening import access
from screening.models.full_texts import FullTextStatus, Study, sought
from screening.models.imports import ImportState
from screening.models.projects import Membership, Project
from screening.queries.columns import among, ids_by
from screening.queries.duplicates.clusters import clusters
from screening.queries.duplicates.work import still_counts
from screening.queries.full_text.references import Reference, references
from screening.rules.chunks import chunks
from screening.rules.consensus import Status
from screening.rules.full_text_words import status_word
from screening.rules.studies import distinct_names


class Report(NamedTuple):
    """Enough of a full text to name, count and compare studies."""

    pk: int
    status: str  # its word
    reference: Reference


@dataclass
class StudyReports:
    """One study. A report that is linked to no other is a study of its own."""

    name: str
    sought: list[Report]  # the included first, and then the oldest
    citation_ids: list[int]  # with those that are not sought now
    stored: list[Study]  # none until it is linked or named, and several if a merge joined them

    @cached_property
    def reports(self) -> list[FullTextStatus]:
        """The whole of those that are sought. For many studies, call `with_reports` first."""
        return with_reports([self])[0].reports

    @property
    def included(self) -> list[FullTextStatus]:
        return [report for report in self.reports if report.pk in self.included_ids]

    @property
    def included_ids(self) -> list[int]:
        return [report.pk for report in self.sought if report.status == "included"]

    @property
    def is_included(self) -> bool:
        return bool(self.sought) and self.sought[0].status == "included"

    def seeks(self, citation_id: int) -> bool:
        return any(report.pk == citation_id for report in self.sought)

    @property
    def not_sought(self) -> int:
        return len(self.citation_ids) - len(self.sought)

    @property
    def chosen_name(self) -> str:
        return next((study.name for study in self.stored if study.name), "")


def status_of(report: FullTextStatus) -> str:
    return status_word(report.status, report.state)


def studies(lead: Membership) -> list[StudyReports]:
    """Those with a report that is sought, by name."""
    access.require_lead(lead)
    return by_name(study for study in all_studies(lead.project) if study.sought)


def included_studies(lead: Membership) -> list[StudyReports]:
    access.require_lead(lead)
    if not lead.project.full_texts.filter(status=Status.RELEVANT).exists():
        return []
    return by_name(study for study in all_studies(lead.project) if study.is_included)


def by_name(found: Iterable[StudyReports]) -> list[StudyReports]:
    return sorted(found, key=lambda study: study.name.casefold())


def study_of(lead: Membership, citation_id: int) -> StudyReports | None:
    """None for a report that is not sought."""
    return next((s for s in studies(lead) if s.seeks(citation_id)), None)


def with_reports(found: list[StudyReports]) -> list[StudyReports]:
    """Reads the `reports` of all of them at once."""
    read = whole_reports([report.pk for study in found for report in study.sought])
    for study in found:
        study.reports = [read[report.pk] for report in study.sought if report.pk in read]
    return found


def whole_reports(ids: list[int]) -> dict[int, FullTextStatus]:
    rows = FullTextStatus.objects.select_related("citation")
    return rows.defer("citation__abstract", "citation__original").in_bulk(ids)


def by_citation(found: list[StudyReports]) -> dict[int, StudyReports]:
    return {pk: study for study in found for pk in study.citation_ids}


def all_studies(project: Project) -> list[StudyReports]:
    """Does not check blinding."""
    return _studies(project, _links(project), project.full_texts.filter(sought(project)))


def included_alone(project: Project) -> list[StudyReports]:
    """Quicker than `included_studies`, but only for counting: their names are told apart among themselves."""
    links = _links(project)
    wanted = Q(status=Status.RELEVANT) | Q(pk__in=among(links or [0]))
    found = _studies(project, links, project.full_texts.filter(wanted, sought(project)))
    return [study for study in found if study.is_included]


def _studies(
    project: Project, links: dict[int, set[int]], full_texts: QuerySet[FullTextStatus]
) -> list[StudyReports]:
    in_review, stored = _reports(project, full_texts), project.studies.in_bulk()
    aside = {
        pk: report
        for chunk in chunks(links.keys() - in_review.keys())
        for pk, report in _reports(project, project.full_texts.filter(pk__in=chunk)).items()
    }
    found = [
        StudyReports(report.reference.name, [report], [pk], [])
        for pk, report in in_review.items()
        if pk not in links
    ]
    for ids, study_ids in _groups(links):
        own = sorted((in_review[pk] for pk in ids if pk in in_review), key=_main_first)
        if named_after := own or [aside[pk] for pk in ids if pk in aside]:
            found.append(
                study := StudyReports("", own, ids, [stored[pk] for pk in study_ids if pk in stored])
            )
            study.name = study.chosen_name or named_after[0].reference.name
    found.sort(key=attrgetter("citation_ids"))
    wanted = [(study.name, bool(study.stored and study.chosen_name)) for study in found]
    for study, name in zip(found, distinct_names(wanted), strict=True):
        study.name = name
    return found


def linked_groups(project: Project, reports: Collection[int]) -> list[set[int]]:
    """The citations of each study that has one of these reports, which is all that counting needs."""
    links = _links(project)
    linked = [set(ids) for ids, _ in _groups(links) if any(pk in reports for pk in ids)]
    return linked + [{pk} for pk in reports if pk not in links]


def _reports(project: Project, full_texts: QuerySet[FullTextStatus]) -> dict[int, Report]:
    words: dict[int, str] = {}
    for (status, state), ids in ids_by(full_texts, "status", "state").items():
        words |= dict.fromkeys(ids.tolist(), status_word(status, state))
    known = references(project, list(words))
    return {pk: Report(pk, words[pk], known[pk]) for pk in sorted(words) if pk in known}


def _main_first(report: Report) -> tuple[bool, bool, int, int]:
    year = report.reference.year
    return report.status != "included", year is None, year or 0, report.pk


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
