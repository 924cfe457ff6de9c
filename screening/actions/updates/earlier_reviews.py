"""Starting a project from earlier ones. screening.jobs.carry_over restores their decisions."""

from collections.abc import Iterator, Sequence

from django.db import transaction

from screening import access
from screening.actions import events, jobs
from screening.actions.importing.imports import import_records
from screening.actions.team.projects import create_project
from screening.errors import Refused
from screening.formats import Record
from screening.models.citations import RECORD_FIELDS, Citation
from screening.models.projects import ExclusionReason, Membership, Project
from screening.models.terms import LabelledTerm
from screening.models.updates import INHERIT, EarlierReview
from screening.rules.chunks import chunks
from screening.rules.consensus import Status

EARLIER_STATUS = "Status in the earlier review"  # where a record keeps it, among its other columns
FINAL = (Status.RELEVANT, Status.IRRELEVANT, Status.MACHINE_EXCLUDED)  # the most inclusive first
PROTOCOL = [
    "description",
    "inclusion_criteria",
    "exclusion_criteria",
    "reviewers_per_citation",
    "reviewers_per_full_text",
    "blind_leads",
    "conflicts_resolved_by",
]


def start_from(leads: Sequence[Membership], name: str) -> Membership:
    """A new project for the user who leads these, with the first one's protocol and everyone's terms.

    Citations without a final status come too, as a search that is still to be screened.
    """
    for lead in leads:
        access.require_lead(lead)
        if not lead.project.citation_count:
            raise Refused(f"“{lead.project}” has no citations to start from.")
    user, earlier = leads[0].user, list(dict.fromkeys(lead.project for lead in leads))
    with transaction.atomic():
        lead = create_project(user, name=name, **{field: getattr(earlier[0], field) for field in PROTOCOL})
        _copy_lists(lead, earlier)
        for number in (1, 2):
            lead.project.rounds.create(number=number)
        events.record(lead.project, user, "started from earlier reviews", names=", ".join(map(str, earlier)))
    # Read once, or a citation that someone decides meanwhile would come with neither part.
    pools = {project: dict(project.citations.in_pool().values_list("pk", "status")) for project in earlier}
    # The decided ones first, so that they stand for any undecided copies.
    for project, pool in pools.items():
        if decided := {pk: status for pk, status in pool.items() if status in FINAL}:
            source = f"Earlier review: {project}"
            import_ = import_records(lead.project, user, _records(decided), source, inherited=True)
            EarlierReview.objects.create(batch=import_)
    for project, pool in pools.items():
        if undecided := {pk: status for pk, status in pool.items() if status not in FINAL}:
            source = f"Left undecided in {project}"
            import_records(lead.project, user, _records(undecided), source, inherited=True)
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


def _records(statuses: dict[int, str]) -> Iterator[Record]:
    for chunk in chunks(sorted(statuses)):
        for fields in Citation.objects.filter(pk__in=chunk).order_by("pk").values(*RECORD_FIELDS, "pk"):
            # Not the other columns: they may hold notes and decisions that were blind.
            original = {EARLIER_STATUS: statuses[fields.pop("pk")]}
            yield Record(**fields, original=original)
