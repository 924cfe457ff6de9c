"""Take a look-up through its list, a step at a time. Each kind is a module of this package.

Its `step(lookup, services)` asks outside with no lock held, and returns what is then to be stored under the
lock. That moves `done` or `place` on. A kind whose records are imported also has `conclude(lookup, lease)`.
One that the methods text tells of has `findings(lookup)`, which the paper trail keeps.
"""

from datetime import timedelta
from importlib import import_module

from django.utils import timezone

from screening.actions import events
from screening.actions.importing import pubmed
from screening.actions.locking import locked
from screening.actions.lookups import running
from screening.errors import Refused
from screening.models.jobs import Job
from screening.models.lookups import Lookup
from screening.outside.errors import RequestFailed, Throttled, Unavailable
from screening.pubmed import PubMedError, UnavailableError
from screening.workers.leases import Lease
from screening.workers.turns import Turn

from .services import Services

MAX_ATTEMPTS = pubmed.MAX_ATTEMPTS
LONG_WAIT_SECONDS = 600
ALLOWANCE_SPENT = "OpenAlex's daily allowance for this site is spent. An admin can raise it with a free key."

_PROGRESS = ["done", "place", "found", "problems", "error", "resumes_at"]


def run(lease: Lease) -> None:
    project = lease.job.project
    under_way = project.lookups.filter(pk=lease.job.target, finished_at=None)
    if not (lookup := under_way.first()):
        return
    kind, services = import_module(f"{__name__}.{lookup.kind}"), Services()
    going, turn = under_way.filter(stopped=False), Turn(running.LOOKUPS, project, target=lookup.pk)
    while lookup.can_go_on and not lookup.stopped:
        try:
            store = kind.step(lookup, services)
        except Throttled as error:
            wait = timedelta(seconds=error.seconds)
            cause = ALLOWANCE_SPENT if error.seconds > LONG_WAIT_SECONDS else str(error)
            if going.update(error=cause, resumes_at=timezone.now() + wait):
                lease.run_again_after(wait)
            return
        except (Unavailable, UnavailableError) as error:
            going.update(error=str(error), resumes_at=None)
            raise  # so that the job is kept, and retried
        except (RequestFailed, PubMedError, Refused) as error:
            going.update(stopped=True, error=str(error), resumes_at=None)
            break
        with locked(project):
            lease.made_progress()
            if not going.exists():
                break
            store()
            lookup.error, lookup.resumes_at = "", None
            lookup.save(update_fields=_PROGRESS)
        if turn.gives_way():
            return
    lookup.refresh_from_db()
    if hasattr(kind, "conclude"):
        kind.conclude(lookup, lease)
    with locked(project):
        lease.confirm()
        # A lead may have had it go on meanwhile, and the job then runs again.
        if (
            under_way.filter(stopped=lookup.stopped).update(finished_at=timezone.now())
            and not lookup.accepted
        ):
            findings = kind.findings(lookup) if hasattr(kind, "findings") else {}
            events.record(
                project,
                lookup.asked_by,
                f"{lookup} ended",
                papers=lookup.done,
                found=lookup.found,
                **findings,
            )


def give_up(job: Job) -> None:
    with locked(job.project) as project:
        lookup: Lookup | None = project.lookups.filter(pk=job.target, finished_at=None).first()
        if lookup:
            lookup.error = pubmed.given_up(lookup.error or job.error)
            lookup.stopped, lookup.finished_at = True, timezone.now()
            lookup.accepted = lookup.accepted and not lookup.records.exists()
            lookup.save()
