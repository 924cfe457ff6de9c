"""What the previous version of a review had decided. The stopping rules leave it out of an update."""

from datetime import datetime

import numpy as np

from screening.models.projects import Project
from screening.models.stopping import MachineExclusion, MachineRun, Scope
from screening.queries.columns import columns, microseconds
from screening.queries.finishing.first_decisions import FirstDecisions
from screening.queries.finishing.timeline import earlier_reviews
from screening.rules.consensus import SETTLED, Status


def previous_version(
    project: Project,
    first: FirstDecisions,
    runs: list[MachineRun],
    imported_at: dict[int, datetime],
) -> tuple[np.ndarray, list[MachineRun]]:
    """Which citations still have its decision, and which runs it made. A reopened one must be screened."""
    pool = first.pool
    settled = pool.having(*SETTLED)
    inherited = settled & first.any_imported & np.isin(pool.imports, earlier_reviews(project))
    earlier_runs = [run for run in runs if run.scope == Scope.EARLIER]
    if (round_ := project.rounds.last()) and round_.is_update:
        new = set(project.imports.filter(search__round=round_).values_list("pk", flat=True))
        old = [pk for pk in imported_at if pk not in new]
        [primaries] = columns(
            project.citations.filter(batch__in=old).exclude(duplicate_of=None), "duplicate_of"
        )
        known = np.isin(pool.imports, old) | np.isin(pool.ids, primaries)
        inherited |= known & settled & (first.at < microseconds(round_.started_at))
        # An import can be moved to an update that starts after it.
        began = min([round_.started_at, *(at for pk, at in imported_at.items() if pk in new)])
        earlier_runs = [run for run in runs if run.scope == Scope.EARLIER or run.created_at < began]
    if earlier_runs:
        # Reading one of these, in a check or by hand, tells nothing of the new searches.
        [excluded] = columns(MachineExclusion.objects.filter(run__in=earlier_runs), "decision__citation")
        inherited |= np.isin(pool.ids, excluded) & (settled | pool.having(Status.MACHINE_EXCLUDED))
    return inherited, earlier_runs
