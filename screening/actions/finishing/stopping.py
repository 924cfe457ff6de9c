from screening import access
from screening.actions import events
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.projects import Membership
from screening.models.stopping import MIN_RECALL_TARGET, StoppingSettings
from screening.queries.finishing.stopping import recall_target


def set_recall_target(lead: Membership, target: float) -> None:
    access.require_lead(lead)
    if not MIN_RECALL_TARGET <= target <= 1:
        raise Refused(f"A recall target lies between {MIN_RECALL_TARGET:.0%} and 100%.")
    target = round(target, 3)
    with locked(lead.project) as project:
        if target != (old := recall_target(project)):
            StoppingSettings(project=project, recall_target=target).save()
            events.record(project, lead.user, "setting changed", setting="recall_target", old=old, new=target)
