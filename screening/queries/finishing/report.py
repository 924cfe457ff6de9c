"""A project's PRISMA counts."""

from collections import Counter

from django.db.models import Count

from screening import access
from screening.models.imports import ImportState
from screening.models.projects import Membership, Project
from screening.models.report import FullText
from screening.queries.finishing.identification import UNNAMED, identification
from screening.rules.consensus import Status
from screening.rules.prisma import Flow, Tally


def full_text(project: Project) -> FullText:
    return FullText.objects.filter(project=project).first() or FullText(project=project)


def flow(lead: Membership) -> Flow:
    """Records inherited from an earlier review were reported there, so only searches are counted."""
    access.require_lead(lead)
    project = lead.project
    earlier = project.imports.filter(state=ImportState.DONE, earlier_review__isnull=False)
    inherited = Counter[str]()
    for import_ in earlier:
        inherited[(import_.source or UNNAMED).casefold()] += import_.citations.count()
    searched = {
        name: count - inherited[name.casefold()] for name, count in identification(project).by_source.items()
    }
    pool = project.citations.in_pool().exclude(batch__in=earlier)
    statuses = Counter(dict(pool.values_list("status").annotate(count=Count("*"))))
    filled = full_text(project)
    return Flow(
        sources=[Tally(name=name, count=count) for name, count in searched.items() if count],
        duplicates=sum(searched.values()) - statuses.total(),
        not_screened=statuses[Status.UNSCREENED],
        excluded_by_people=statuses[Status.IRRELEVANT],
        excluded_by_machine=statuses[Status.MACHINE_EXCLUDED],
        unsettled=statuses[Status.AWAITING_VOTE] + statuses[Status.MAYBE] + statuses[Status.CONFLICT],
        sought=statuses[Status.RELEVANT],
        is_update=bool(earlier),
        not_retrieved=filled.not_retrieved,
        assessed=filled.assessed,
        excluded=filled.excluded,
        reports_included=filled.reports_included,
        studies_included=filled.studies_included,
        earlier_studies=filled.earlier_studies,
    )
