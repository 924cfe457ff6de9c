"""The citations on which a setup can be tried fairly."""

from django.db.models import Exists, Min, OuterRef, Q, QuerySet

from screening.models.assistant import Answer, Confirmation, Setup, TrialCase
from screening.models.citations import Citation
from screening.models.decisions import Decision, DecisionKind
from screening.models.projects import Project
from screening.rules.assistant.trials import CASES_OF_EACH_KIND, relevant_needed
from screening.rules.consensus import SETTLED, Status


def untried(project: Project, setup: Setup) -> QuerySet[Citation]:
    """Settled by people who read them, and of no help to whoever wrote this setup's criteria."""
    decided = Decision.objects.standing().filter(citation=OuterRef("pk")).exclude(kind=DecisionKind.MACHINE)
    by_people = Q(votes__gte=project.reviewers_per_citation) | Q(
        Exists(decided.filter(kind=DecisionKind.RULING))
    )
    # Leads can see what another setup made of a citation as soon as it has a vote.
    seen = Q(Exists(Answer.objects.filter(citation=OuterRef("pk")).exclude(setup=setup.pk or 0)))
    seen &= Q(Exists(Decision.objects.filter(citation=OuterRef("pk"), created_at__lt=setup.created_at)))
    drawn = TrialCase.objects.filter(
        Q(answer__isnull=False) | Q(trial__setup=setup.pk or 0), citation=OuterRef("pk")
    )
    found = project.citations.in_pool().filter(
        by_people, Exists(decided.filter(in_bulk=False)), ~seen, ~Exists(drawn), status__in=SETTLED
    )
    votes = Confirmation.objects.filter(trial__setup=setup.pk or 0)
    if began_voting := votes.aggregate(first=Min("created_at"))["first"]:
        # From then on, people settle by themselves mostly what the model disputed.
        found = found.exclude(Exists(decided.filter(created_at__gte=began_voting)))
    return found


def draw(project: Project, setup: Setup, threshold: int) -> dict[int, str]:
    """The next cases, at random, with what people settled."""
    sizes = {
        Status.RELEVANT: max(CASES_OF_EACH_KIND, relevant_needed(threshold)),
        Status.IRRELEVANT: CASES_OF_EACH_KIND,
    }
    cases = untried(project, setup).order_by("lot", "pk").values_list("pk", "status")
    return {pk: label for status, size in sizes.items() for pk, label in cases.filter(status=status)[:size]}
