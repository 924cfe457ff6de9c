"""Give the citations that came from earlier reviews the statuses that they had there."""

from datetime import timedelta

from screening.actions.batches import paced
from screening.actions.deciding import changes
from screening.actions.finishing import machine
from screening.actions.locking import locked
from screening.actions.updates.earlier_reviews import EARLIER_STATUS, FINAL
from screening.models.decisions import Decision, DecisionKind, Origin
from screening.models.projects import Membership, Project
from screening.models.stopping import MachineRun, RunState, Scope
from screening.queries.finishing.timeline import is_importing
from screening.rules.consensus import Status
from screening.stages import ABSTRACTS
from screening.workers.leases import Lease

WAIT = timedelta(seconds=2)


def run(lease: Lease) -> None:
    project = lease.job.project
    if is_importing(project):
        lease.run_again_after(WAIT)
        return
    founder = project.members.earliest("pk")
    statuses = _earlier_statuses(project)
    by_machine = [pk for pk, earlier in statuses.items() if earlier == Status.MACHINE_EXCLUDED]
    for ids in paced(sorted(statuses.keys() - by_machine)):
        with locked(project):
            lease.confirm()
            _rule(founder, {pk: statuses[pk] for pk in ids})
    if by_machine:
        order, _ = MachineRun.objects.get_or_create(
            project=project,
            scope=Scope.EARLIER,
            defaults={"member": founder, "chosen": len(by_machine), "state": RunState.DONE},
        )
        for ids in paced(by_machine):
            with locked(project):
                lease.confirm()
                order.refresh_from_db(fields=["state"])
                if order.stands:
                    machine.exclude_batch(order, ids)


def _earlier_statuses(project: Project) -> dict[int, str]:
    """Where earlier reviews disagree on a citation, the most inclusive status stands."""
    inherited = project.citations.filter(batch__earlier_review__isnull=False)
    rows = list(inherited.values_list("pk", "duplicate_of", "original").iterator())
    merged_into = {pk: primary for pk, primary, _ in rows if primary}
    statuses: dict[int, str] = {}
    for pk, _, original in rows:
        while pk in merged_into:
            pk = merged_into[pk]
        earlier = original[EARLIER_STATUS]
        statuses[pk] = min(earlier, statuses.get(pk, earlier), key=FINAL.index)
    return statuses


def _rule(founder: Membership, labels: dict[int, str]) -> None:
    """Rulings rather than votes, which under dual screening would each wait for a second."""
    decided = set(Decision.objects.filter(citation__in=labels).values_list("citation", flat=True))
    Decision.objects.bulk_create(
        Decision(
            project_id=founder.project_id,
            citation_id=pk,
            member_id=founder.pk,
            kind=DecisionKind.RULING,
            origin=Origin.IMPORTED,
            label=label,
        )
        for pk, label in labels.items()
        if pk not in decided
    )
    changes.follow_up(ABSTRACTS, founder.project, labels)
