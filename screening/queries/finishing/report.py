"""A project's PRISMA counts."""

from collections import Counter
from dataclasses import replace

from django.db.models import Count

from screening import access
from screening.models.full_texts import FullTextState, sought
from screening.models.imports import ImportState
from screening.models.projects import Membership, Project
from screening.models.report import FullText
from screening.queries.finishing.identification import identification
from screening.queries.full_text.outcomes import exclusions, is_in_use
from screening.queries.full_text.studies import studies
from screening.rules.consensus import NEEDING_A_VOTE, Status
from screening.rules.prisma import Flow, Tally


def full_text(project: Project) -> FullText:
    return FullText.objects.filter(project=project).first() or FullText(project=project)


def flow(lead: Membership) -> Flow:
    """Records inherited from an earlier review were reported there, so only searches are counted."""
    access.require_lead(lead)
    project = lead.project
    earlier = project.imports.filter(state=ImportState.DONE, earlier_review__isnull=False)
    searched = identification(project).by_source
    pool = project.citations.in_pool().exclude(batch__search=None).exclude(batch__in=earlier)
    statuses = Counter(dict(pool.values_list("status").annotate(count=Count("*"))))
    filled = full_text(project)
    typed = Flow(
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
    return _from_decisions(lead, typed) if is_in_use(project) else typed


def _from_decisions(lead: Membership, typed: Flow) -> Flow:
    project = lead.project
    rows = project.full_texts.filter(sought())
    counts = Counter(
        status if state == FullTextState.TO_ASSESS else state
        for state, status in rows.values_list("state", "status")
    )
    by_reason = Counter(each.wording for each in sorted(exclusions(project).values(), key=lambda e: e.place))
    # The earlier review did not find these relevant, so it has not reported them as sought.
    again = rows.filter(citation__batch__earlier_review__isnull=False).count()
    awaiting, ongoing = counts[FullTextState.AWAITING_CLASSIFICATION], counts[FullTextState.ONGOING]
    return replace(
        typed,
        from_decisions=True,
        sought=typed.sought + again,
        sought_again=again,
        not_retrieved=counts[FullTextState.NOT_RETRIEVED],
        undecided=sum(counts[status] for status in NEEDING_A_VOTE),
        in_conflict=counts[Status.CONFLICT],
        assessed=counts[Status.RELEVANT] + counts[Status.IRRELEVANT] + awaiting + ongoing,
        excluded=[Tally(name=name, count=count) for name, count in by_reason.items()],
        awaiting_classification=awaiting,
        ongoing=ongoing,
        reports_included=counts[Status.RELEVANT],
        studies_included=sum(study.is_included for study in studies(lead)),
    )
