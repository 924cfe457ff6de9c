"""Excluding citations by machine, and undoing that. screening.jobs.machine_run works through them."""

from collections.abc import Iterable
from io import BytesIO

from screening import access, arrays, blobs
from screening.actions import events, jobs
from screening.actions.deciding import changes
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.assignments import Assignment, AssignmentKind
from screening.models.citations import Citation
from screening.models.decisions import Decision, DecisionKind
from screening.models.jobs import JobKind, Queue
from screening.models.projects import Membership, Project
from screening.models.stopping import MachineExclusion, MachineRun, RunState, Scope
from screening.queries.finishing.machine import candidates, is_working, unclaimed
from screening.queries.finishing.stopping import advice
from screening.rules.consensus import Label, Status
from screening.stages import ABSTRACTS

MACHINE_RUN = JobKind("machine_run", Queue.IMPORTS)
ON_REQUEST = (Scope.REST, Scope.THRESHOLD, Scope.COMMITTEE)


def exclude(lead: Membership, scope: str, threshold: float | None = None) -> MachineRun:
    """The citations are chosen now, so that none which arrives later is excluded unseen."""
    access.require_lead(lead)
    ids = candidates(lead.project, scope, threshold)
    if not len(ids):
        raise Refused(
            "No unscreened citation fits, so there is nothing to exclude. "
            "Those in an open pilot round or assigned to a member are left for people to read."
        )
    evidence = advice(lead)
    run = MachineRun(
        project=lead.project,
        member=lead,
        scope=scope,
        threshold=threshold if scope == Scope.THRESHOLD else None,
        chosen=len(ids),
        screened=evidence.sequence.history.screened,
        found=evidence.sequence.history.found,
        left_out=evidence.sequence.inherited,
        recall_target=evidence.recall_target,
        p_value=evidence.test.p_value if evidence.test else None,
        remaining_low=evidence.remaining.low if evidence.remaining else None,
        remaining_high=evidence.remaining.high if evidence.remaining else None,
        chance=evidence.chance,
        estimate_met=evidence.estimate_met,
    )
    with locked(lead.project) as project:
        require_idle(project)
        run.save()
        # Inside the transaction, so that a run never exists without its list. It is a few megabytes at most.
        blobs.put(project.pk, run.blob_name, BytesIO(arrays.pack(ids=ids)))
        events.record(
            project, lead.user, "excluded by machine", scope=scope, threshold=run.threshold, count=len(ids)
        )
        jobs.request(MACHINE_RUN, project.pk, run.pk)
    return run


def undo(lead: Membership, run: MachineRun) -> None:
    """Return the run's citations to the pool. People's decisions on them stay. Safe to repeat."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        run.refresh_from_db()
        if run.stands:
            run.state = RunState.UNDOING
            run.save(update_fields=["state"])
            events.record(project, lead.user, "machine exclusion undone", count=run.excluded)
            jobs.request(MACHINE_RUN, project.pk, run.pk)


def require_idle(project: Project) -> None:
    if is_working(project):
        raise Refused("Winnow is still working on the last exclusion or check. Try again in a moment.")


def exclude_batch(run: MachineRun, citation_ids: Iterable[int]) -> None:
    """Needs the project's lock. Skips those that were voted on or assigned since they were chosen."""
    chosen = Citation.objects.filter(pk__in=citation_ids, duplicate_of=None)
    statuses = unclaimed(run.project, chosen).values_list("pk", "status")
    ids = [pk for pk, state in statuses if state == Status.UNSCREENED]
    made = Decision.objects.bulk_create(_decision(run, pk, Label.IRRELEVANT) for pk in ids)
    MachineExclusion.objects.bulk_create(MachineExclusion(decision_id=row.pk, run_id=run.pk) for row in made)
    run.excluded += len(ids)
    run.save(update_fields=["excluded"])
    changes.follow_up(ABSTRACTS, run.project, ids)


def undo_batch(run: MachineRun, decision_ids: Iterable[int]) -> None:
    """Needs the project's lock."""
    decisions = Decision.objects.filter(pk__in=decision_ids)
    ids = list(decisions.values_list("citation", flat=True))
    decisions.update(current=False)
    Decision.objects.bulk_create(_decision(run, pk, "") for pk in ids)
    Assignment.with_suspended.filter(citation__in=ids, kind=AssignmentKind.MACHINE_CHECK).delete()
    changes.follow_up(ABSTRACTS, run.project, ids)


def _decision(run: MachineRun, citation_id: int, label: str) -> Decision:
    return Decision(
        project_id=run.project_id,
        citation_id=citation_id,
        member_id=run.member_id,
        kind=DecisionKind.MACHINE,
        label=label,
        current=bool(label),
    )
