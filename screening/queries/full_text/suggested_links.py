"""Studies that may be one, going by their reports' trial registration numbers and authors."""

from dataclasses import dataclass
from functools import cached_property

from screening.models.citations import Citation
from screening.models.full_texts import FullTextStatus
from screening.models.projects import Membership, Project
from screening.queries.duplicates.clusters import clusters
from screening.queries.full_text.studies import StudyReports, by_citation, included_alone, whole_reports
from screening.rules.chunks import chunks
from screening.rules.duplicates.content import WHOLE_RECORD
from screening.rules.studies import sharing_a_number, sharing_authors, trial_numbers


@dataclass
class SuggestedLink:
    ids: tuple[int, int]
    evidence: list[str]
    dismissed: bool

    @cached_property
    def reports(self) -> list[FullTextStatus]:
        read = whole_reports(list(self.ids))
        return [read[pk] for pk in self.ids]

    @property
    def first(self) -> FullTextStatus:
        return self.reports[0]

    @property
    def second(self) -> FullTextStatus:
        return self.reports[1]


def suggested_links(project: Project, found: list[StudyReports]) -> list[SuggestedLink]:
    """One for each pair of studies, those with a number in common first.

    Authors alone suggest nothing about an excluded report, and nothing is suggested between two of them.
    """
    reports = {report.pk: report for study in found for report in study.sought}
    open_ = {pk: report.reference.people for pk, report in reports.items() if report.status != "excluded"}
    for ids in chunks(pk for pk, report in reports.items() if report.reference.trial_numbers is None):
        for whole in Citation.objects.filter(pk__in=ids).values_list("pk", *WHOLE_RECORD, named=True):
            reports[whole.pk].reference.trial_numbers = trial_numbers(whole)
    numbers = {pk: named for pk, report in reports.items() if (named := report.reference.trial_numbers)}
    by_number, by_authors = sharing_a_number(numbers), sharing_authors(open_)
    study_of = by_citation(found)
    dismissed = set(dismissals(project, study_of).values())
    links: dict[frozenset[str], SuggestedLink] = {}
    for pair in [*sorted(by_number), *sorted(by_authors)]:
        names = frozenset(study_of[pk].name for pk in pair)
        if len(names) == 2 and names not in links and any(pk in open_ for pk in pair):
            evidence = [each[pair] for each in (by_number, by_authors) if pair in each]
            links[names] = SuggestedLink(pair, evidence, names in dismissed)
    return list(links.values())


def open_among_included(lead: Membership) -> int:
    """How many suggestions may mean that an included study is counted twice."""
    return sum(not link.dismissed for link in suggested_links(lead.project, included_alone(lead.project)))


def dismissals(project: Project, study_of: dict[int, StudyReports]) -> dict[int, frozenset[str]]:
    """By the id of each, the names of the studies that its reports now belong to."""
    rows = list(project.dismissed_links.values_list("pk", "first", "second"))
    merged = clusters({pk for _, *pair in rows for pk in pair if pk not in study_of})
    primary_of = {citation.pk: cluster[0].pk for cluster in merged for citation in cluster}
    return {
        row: frozenset(study.name for pk in pair if (study := study_of.get(primary_of.get(pk, pk))))
        for row, *pair in rows
    }
