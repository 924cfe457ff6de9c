"""The lead's say in the ranking, and the background work that follows it."""

from datetime import timedelta

from learning.optional import why_missing
from learning.options import Solver
from screening import access
from screening.actions import events, jobs
from screening.actions.locking import locked
from screening.actions.ranking import predictions
from screening.errors import Refused
from screening.models.jobs import JobKind, Queue
from screening.models.projects import Membership, Project
from screening.models.ranking import RankingChoices, Suggestions
from screening.models.semantic import SemanticView
from screening.queries.ranking.options import choices
from screening.queries.ranking.semantic import Phase, semantic_state

EMBED = JobKind("embed", Queue.BACKGROUND)
SUGGEST = JobKind("suggest", Queue.BACKGROUND)
SUGGEST_EVERY = timedelta(minutes=1)


def choose(lead: Membership, **wanted: object) -> None:
    """Change any of `queries.ranking.options.choices`."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        old = choices(project)
        changed = {name: value for name, value in wanted.items() if value != old[name]}
        if not changed:
            return
        if changed.get("solver") == Solver.CVXOPT and (missing := why_missing("cvxopt")):
            raise Refused(missing)
        RankingChoices.objects.update_or_create(project=project, defaults=changed)
        for name, value in changed.items():
            events.record(project, lead.user, "ranking changed", setting=name, old=old[name], new=value)
        jobs.request(jobs.RANK, project.pk)
        if changed.keys() & {"form", "combination"}:
            predictions.refresh_now(lead)
        if changed.get("semantic"):
            retry_semantic(lead)


def retry_semantic(lead: Membership) -> None:
    access.require_lead(lead)
    with locked(lead.project) as project:
        SemanticView.objects.filter(project=project).update(problem="")
        keep_embedding(project)


def keep_embedding(project: Project) -> None:
    """Have new citations embedded. A view that failed waits for its lead, so as not to download unasked."""
    if semantic_state(project).phase == Phase.WORKING:
        jobs.request(EMBED, project.pk)


def request_suggestions(project: Project) -> None:
    """The first come at once, and later ones at a bounded rate."""
    # A request made of a running job has it run again at once, so a second target takes those.
    running = project.jobs.filter(kind=SUGGEST.name, target=0, lease__isnull=False).exists()
    delay = SUGGEST_EVERY if Suggestions.objects.filter(project=project).exists() else None
    jobs.request(SUGGEST, project.pk, int(running), delay)
