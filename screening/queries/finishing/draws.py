"""What became of the citations that a double-check drew."""

from datetime import datetime

from django.db.models import Min, Q

from screening.models.decisions import DecisionKind
from screening.models.imports import ImportState
from screening.models.projects import Project
from screening.models.stopping import DoubleCheck, MachineExclusion
from screening.queries.duplicates.clusters import clusters
from screening.rules.consensus import Label, Status


def runs_of_draws(check: DoubleCheck) -> dict[int, int]:
    """For each drawn citation, the run by which it stood excluded at the draw."""
    exclusions = MachineExclusion.objects.filter(
        decision__citation__in=check.draws.values("citation"), decision__created_at__lte=check.created_at
    )
    return dict(exclusions.order_by("pk").values_list("decision__citation", "run"))


def outcomes(project: Project, check: DoubleCheck, until: dict[int, datetime | None]) -> list[bool | None]:
    """For each draw that can still be read or has been, whether it may be relevant.

    None unless it was read by the time that `until` gives, at which it stopped being part of the check.
    """
    doubts = project.decisions.votes().filter(label__in=[Label.RELEVANT, Label.MAYBE])
    doubted = set(doubts.values_list("citation", flat=True))
    standing = set(project.imports.filter(state=ImportState.DONE).values_list("pk", flat=True))
    columns = ["citation", "citation__status", "citation__batch", "citation__duplicate_of"]
    drawn = list(check.draws.order_by("position").values_list(*columns))
    merged = clusters(pk for pk, _, _, duplicate_of in drawn if duplicate_of)
    primary_of = {copy.pk: primary for primary, *copies in merged for copy in copies}
    read_at = _read_at(project, check, [primary.pk for primary, *_ in merged])

    def outcome(pk: int, status: str, end: datetime | None) -> bool | None:
        if pk not in read_at or (end and read_at[pk] > end):
            return None
        return status == Status.RELEVANT or (status != Status.IRRELEVANT and pk in doubted)

    found = []
    for pk, status, import_id, _ in drawn:
        end = until.get(pk)
        if not (primary := primary_of.get(pk)):
            if import_id in standing:
                found.append(outcome(pk, status, end))
        elif primary.batch_id in standing:
            # A merge never takes a find away. A copy that nobody read can no longer be served.
            either = {outcome(pk, status, end), outcome(primary.pk, primary.status, end)}
            if either != {None}:
                found.append(True in either)
    return found


def _read_at(project: Project, check: DoubleCheck, primaries: list[int]) -> dict[int, datetime]:
    """When a person whose decision stands first read each. Deciding a whole list is no reading."""
    by_people = project.decisions.filter(in_bulk=False).exclude(kind=DecisionKind.MACHINE).exclude(label="")
    read_at: dict[int, datetime] = {}
    for among in (Q(citation__in=check.draws.values("citation")), Q(citation__in=primaries)):
        rows = by_people.filter(among)
        since = rows.filter(created_at__gte=check.created_at)
        revised = {
            (pk, by): at for pk, by, at in since.values_list("citation", "member").annotate(Min("created_at"))
        }
        for pk, by, at in rows.standing().values_list("citation", "member", "created_at"):
            read_at[pk] = min(at, revised.get((pk, by), at), read_at.get(pk, at))
    return read_at
