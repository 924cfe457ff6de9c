"""Starting an update of the review in the same project, and taking that back."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from django.db.models import Max
from django.forms import model_to_dict
from django.utils import timezone

from screening import access
from screening.actions import bulk_sql, events, jobs
from screening.actions.importing import placing
from screening.actions.locking import locked
from screening.actions.ranking.retraining import request_rechecks
from screening.errors import Refused
from screening.models.decisions import Origin
from screening.models.imports import Import, ImportState
from screening.models.projects import Membership, Project
from screening.models.report import FullText
from screening.models.searches import Round
from screening.models.updates import COMMITTEE, INHERIT, Outcome, PreviousOutcome
from screening.queries.finishing.identification import current_round
from screening.queries.finishing.machine import is_working
from screening.queries.finishing.report import full_text
from screening.queries.finishing.timeline import is_importing
from screening.queries.importing.search_log import is_inherited
from screening.queries.updates.rounds import version
from screening.rules.chunks import chunks


def start_update(
    lead: Membership,
    *,
    imports: Sequence[Import] = (),
    previous_studies: int | None = None,
    previous_reports: int | None = None,
    assessed_elsewhere: bool | None = None,
) -> Round:
    """Record the review as it stands as the previous version, but for `imports`, which move to the update.

    The other arguments count only where no full text was assessed here.
    """
    access.require_lead(lead)
    with locked(lead.project) as project:
        _require_at_rest(project)
        before = current_round(project)
        moved = list(project.imports.filter(pk__in=[each.pk for each in imports], search__round=before.pk))
        if len(moved) < len(set(imports)):
            raise Refused("Only an import of the current version can move to the update.")
        if not has_searches(before, but=moved):
            raise Refused(f"“{before}” would have no search, so there is nothing to update.")
        found = version(project, without=[each.pk for each in moved]).assessed(assessed_elsewhere)
        studies, reports, is_counted = found.totals
        if found.untouched:
            studies = studies if previous_studies is None else previous_studies
            reports = reports if previous_reports is None else previous_reports
            if studies is not None and reports is not None and bool(studies) != bool(reports):
                raise Refused("The previous version's studies and reports must both be 0, or neither.")
        round_ = project.rounds.create(
            number=before.number + 1,
            started_at=_start(project, moved),
            previous_studies=studies,
            previous_reports=reports,
            previous_counted=is_counted,
            previous_boxes=model_to_dict(full_text(project), exclude=["project"]),
        )
        FullText.objects.filter(project=project).delete()
        placing.move_to_round(moved, round_)
        record_outcomes(round_, found.outcomes)
        events.record(
            project, lead.user, "update started", name=str(round_), studies=studies, reports=reports
        )
        request_rechecks(project)
        if moved:
            jobs.request(COMMITTEE, project.pk)
    return round_


def take_back(lead: Membership, round_: Round) -> None:
    """Harmless while the update has no search, since nothing is then counted in it."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        if why := why_it_stays(round_):
            raise Refused(why)
        round_.searches.update(round=project.rounds.get(number=round_.number - 1))
        typed = FullText(project=project)
        for name in round_.previous_boxes.keys() & model_to_dict(typed, exclude=["project"]).keys():
            setattr(typed, name, round_.previous_boxes[name])
        typed.save()
        events.record(project, lead.user, "update taken back", name=str(round_))
        round_.delete()
        request_rechecks(project)


def why_it_stays(round_: Round) -> str:
    """Empty for an update that can be taken back."""
    if not round_.is_update or round_ != current_round(round_.project):
        return "Only the latest update can be undone."
    if round_.number == 2 and is_inherited(round_.project):
        return "This project began as an update of another, so the update cannot be undone."
    if has_searches(round_):
        return "This update has searches. First undo their imports, or move them to the previous version."
    return ""


def record_outcomes(round_: Round, outcomes: Mapping[int, Outcome]) -> None:
    for chunk in chunks(outcomes.items()):
        rows = [{"round_id": round_.pk, "citation_id": pk, "outcome": each.value} for pk, each in chunk]
        bulk_sql.insert(PreviousOutcome, rows)


def _start(project: Project, moved: Sequence[Import]) -> datetime:
    """Work on imports that move was the update's, from the time that the previous version's had ended."""
    if not moved:
        return timezone.now()
    began = min(each.created_at for each in moved)
    older = project.decisions.exclude(citation__batch__in=moved).exclude(origin=Origin.IMPORTED)
    ended = older.aggregate(at=Max("created_at"))["at"]
    return max(began, ended + timedelta.resolution) if ended else began


def _require_at_rest(project: Project) -> None:
    """Half of an import, or of an exclusion by machine, must not be recorded as a version."""
    if is_importing(project) or is_working(project) or project.jobs.pending().filter(kind=INHERIT.name):
        raise Refused("Winnow is still importing or excluding citations. Try again when it is done.")


def has_searches(round_: Round, but: Sequence[Import] = ()) -> bool:
    imports = Import.objects.filter(search__round=round_.pk or 0).exclude(pk__in=[each.pk for each in but])
    standing = imports.exclude(state__in=[ImportState.FAILED, ImportState.UNDONE])
    return standing.exists() or bool(round_.pk and round_.searches.filter(by_hand=True).exists())
