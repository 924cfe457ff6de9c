"""How often reviewers agree."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, F, Q, QuerySet

from screening import access
from screening.models.citations import Citation
from screening.models.decisions import Decision, DecisionKind, DecisionQuerySet, Origin
from screening.models.imports import ImportState
from screening.models.projects import Membership, Project
from screening.rules.agreement import Agreement

# Routed maybes and re-checks are chosen for being hard, and would understate agreement.
UNSELECTED = [origin for origin in Origin if origin not in (Origin.ROUTED, Origin.RECHECK)]


@dataclass(frozen=True)
class Pair:
    first: Membership
    second: Membership
    agreement: Agreement


@dataclass(frozen=True)
class TeamAgreement:
    pairs: list[Pair]  # those who have voted on the same citations, most shared first
    overall: Agreement


def team_agreement(lead: Membership) -> TeamAgreement:
    """Over the votes that stand, with maybe as a third label. Former members count if their votes do."""
    access.require_lead(lead)
    return agreement_among(lead.project, pooled_decisions(lead.project).votes())


def pooled_decisions(project: Project) -> DecisionQuerySet:
    # Naming the few that are outside the pool spares a look at each decision's citation.
    copies = Citation.objects.filter(duplicate_of__isnull=False).values("pk")
    unfinished = project.imports.exclude(state=ImportState.DONE).values("pk")
    unborn = Citation.objects.filter(batch__in=unfinished).values("pk")
    return project.decisions.exclude(citation__in=copies).exclude(citation__in=unborn)


def agreement_among(project: Project, votes: QuerySet[Decision]) -> TeamAgreement:
    """Does not check blinding."""
    fellow = Q(
        citation__decisions__member__gt=F("member"),
        citation__decisions__kind=DecisionKind.VOTE,
        citation__decisions__current=True,
        citation__decisions__origin__in=UNSELECTED,
    )
    rows = (
        votes.filter(fellow, origin__in=UNSELECTED)
        .values_list("member", "citation__decisions__member", "label", "citation__decisions__label")
        .annotate(count=Count("*"))
    )
    tables: dict[tuple[int, int], dict[tuple[str, str], int]] = defaultdict(dict)
    for first, second, one, other, count in rows:
        tables[first, second][one, other] = count
    people = project.members.select_related("user").in_bulk()
    pairs = [Pair(people[a], people[b], Agreement.of(table)) for (a, b), table in sorted(tables.items())]
    pairs.sort(key=lambda pair: -pair.agreement.compared)
    return TeamAgreement(pairs, Agreement.pooled(pair.agreement for pair in pairs))
