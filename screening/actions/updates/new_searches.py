"""Bringing a new search into a finished review."""

from typing import IO

from screening import access
from screening.actions import events, jobs
from screening.actions.batches import paced
from screening.actions.importing.imports import start_import
from screening.actions.updates.rounds import start_update
from screening.errors import Refused
from screening.models.imports import Import
from screening.models.projects import Membership
from screening.models.updates import COMMITTEE, CommitteeMark
from screening.queries.finishing.identification import current_round
from screening.queries.updates.new_searches import to_judge


def import_update(lead: Membership, file: IO[bytes], name: str, source: str = "") -> Import:
    """Import a search into the update, which starts if none has, and have the committee mark what is new."""
    if not current_round(lead.project).is_update and lead.project.citation_count:
        start_update(lead)
    import_ = start_import(lead, file, name, source)
    jobs.request(COMMITTEE, lead.project_id)
    return import_


def ask_committee(lead: Membership) -> None:
    """Have every unscreened citation of the later searches marked afresh, from all decisions so far."""
    access.require_lead(lead)
    project = lead.project
    if not (ids := list(to_judge(project).values_list("pk", flat=True))):
        raise Refused("No new citation is waiting. Import a new search first.")
    for chunk in paced(ids):
        CommitteeMark.objects.filter(pk__in=chunk).delete()
    events.record(project, lead.user, "committee asked", count=len(ids))
    jobs.request(COMMITTEE, project.pk)
