"""Starting a project from earlier ones. screening.jobs.carry_over restores what they decided."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.db import transaction

from screening import access
from screening.actions import events, jobs
from screening.actions.finishing.stopping import set_recall_target
from screening.actions.importing.imports import import_citations
from screening.actions.team.projects import create_project
from screening.errors import Refused
from screening.models.projects import ExclusionReason, Membership, Project
from screening.models.terms import LabelledTerm
from screening.models.updates import INHERIT, EarlierReview, Outcome
from screening.queries.finishing.stopping import recall_target
from screening.queries.full_text.outcomes import exclusions
from screening.queries.full_text.studies import all_studies, by_citation
from screening.queries.updates.rounds import Totals, Version, version
from screening.rules.consensus import Status

FINAL = (Status.RELEVANT, Status.IRRELEVANT, Status.MACHINE_EXCLUDED)  # the most inclusive first
PROTOCOL = [
    "description",
    "inclusion_criteria",
    "exclusion_criteria",
    "registration",
    "reviewers_per_citation",
    "reviewers_per_full_text",
    "second_look",
    "blind_leads",
    "conflicts_resolved_by",
]
# Where a record keeps each field of Earlier, among its other columns.
_COLUMNS = {
    "status": "Status in the earlier review",
    "outcome": "Outcome in the earlier review",
    "reason": "Reason in the earlier review",
    "passage": "Passage in the earlier review",
    "page": "Page in the earlier review",
    "study": "Study in the earlier review",
    "study_name": "Name of that study",
}


@dataclass
class Earlier:
    """What an earlier review made of a citation. All after `outcome` concern its full text."""

    status: str
    outcome: str = ""  # empty if it was excluded on its title and abstract
    reason: str = ""
    passage: str = ""
    page: str = ""
    study: str = ""  # the same for reports that were linked
    study_name: str = ""

    @classmethod
    def read(cls, original: Mapping[str, str]) -> "Earlier":
        return cls(**{name: original.get(column, "") for name, column in _COLUMNS.items()})

    def as_columns(self) -> dict[str, str]:
        return {_COLUMNS[name]: value for name, value in vars(self).items() if value}


def start_from(leads: Sequence[Membership], name: str, assessed_elsewhere: bool | None = None) -> Membership:
    """A new project for the user who leads these, with the first one's protocol and everyone's terms.

    They are its round 1. Citations without a final status come too, and are still to be screened.
    """
    for lead in leads:
        access.require_lead(lead)
        if not lead.project.citation_count:
            raise Refused(f"“{lead.project}” has no citations to start from.")
    user, earlier = leads[0].user, list(dict.fromkeys(lead.project for lead in leads))
    versions = {project: version(project).assessed(assessed_elsewhere) for project in earlier}
    totals = [each.totals for each in versions.values()]
    studies, reports, is_counted = (
        totals[0] if len(totals) == 1 else Totals(None, None, all(each.is_counted for each in totals))
    )
    with transaction.atomic():
        lead = create_project(user, name=name, **{field: getattr(earlier[0], field) for field in PROTOCOL})
        _copy_lists(lead, earlier)
        set_recall_target(lead, recall_target(earlier[0]))
        lead.project.rounds.create(number=1)
        lead.project.rounds.create(
            number=2, previous_studies=studies, previous_reports=reports, previous_counted=is_counted
        )
        events.record(lead.project, user, "started from earlier reviews", names=", ".join(map(str, earlier)))
    # Read once, or a citation that someone decides meanwhile would come with neither part.
    pools = {project: _pool(project, versions[project]) for project in earlier}
    # The decided ones first, so that they stand for any undecided copies. Their files' other columns stay
    # behind: those may hold notes and decisions that were blind.
    for project, pool in pools.items():
        if decided := {pk: each.as_columns() for pk, each in pool.items() if each.status in FINAL}:
            import_ = import_citations(lead.project, user, decided, f"Earlier review: {project}")
            EarlierReview.objects.create(batch=import_)
    for project, pool in pools.items():
        if undecided := {pk: each.as_columns() for pk, each in pool.items() if each.status not in FINAL}:
            import_citations(lead.project, user, undecided, f"Left undecided in {project}")
    jobs.request(INHERIT, lead.project_id)
    return lead


def _copy_lists(lead: Membership, earlier: list[Project]) -> None:
    terms = {term.key: term for project in reversed(earlier) for term in project.terms.all()}
    LabelledTerm.objects.bulk_create(
        LabelledTerm(project=lead.project, text=term.text, key=term.key, level=term.level, created_by=lead)
        for term in terms.values()
    )
    ExclusionReason.objects.bulk_create(
        ExclusionReason(project=lead.project, text=reason.text, position=reason.position)
        for reason in earlier[0].reasons.filter(retired=False)
    )


def _pool(project: Project, version: Version) -> dict[int, Earlier]:
    excluded, study_of = exclusions(project), by_citation(all_studies(project))
    pool = {}
    for pk, status in project.citations.in_pool().values_list("pk", "status"):
        pool[pk] = earlier = Earlier(status, "" if status in FINAL else Outcome.UNDECIDED)
        if status != Status.RELEVANT:
            continue
        earlier.outcome = version.outcomes.get(pk, Outcome.UNASSESSED)
        if exclusion := excluded.get(pk):
            first = exclusion.decisions[0]
            earlier.reason, earlier.passage = str(exclusion.reason or ""), first.passage
            earlier.page = str(first.page or "")
        if (study := study_of.get(pk)) and study.stored:
            earlier.study, earlier.study_name = f"{study.name} in project {project.pk}", study.chosen_name
    return pool
