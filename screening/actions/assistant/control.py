"""What a lead does with the language model."""

from typing import Any

from screening import access
from screening.actions import events, jobs
from screening.actions.locking import locked
from screening.actions.ranking.retraining import request_rechecks
from screening.errors import Refused
from screening.models.assistant import ASSIST, Assistant, TrialCase
from screening.models.projects import Membership, Project
from screening.queries.assistant import cases, setups

SETTINGS = ["cap", "threshold", "reads_all", "votes", "points_to_passages"]


def turn_on(lead: Membership, **fields: Any) -> Assistant:
    """Agree that the project's text goes to the server, with the criteria as they are now."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        stored = setups.assistant_of(project)
        setup = setups.setup_to_use(project, stored)
        if obstacle := setups.obstacle(setup):
            raise Refused(obstacle)
        assistant = stored or Assistant(project=project, on=False)
        if not setups.is_current(assistant, project):
            if not setup.pk:
                setup.save()
            assistant.setup, assistant.host, assistant.on, assistant.votes = setup, setups.host(), True, False
            assistant.paused, assistant.problem = False, ""
            events.record(
                project, lead.user, "language model turned on", model=setup.model, server=assistant.host
            )
            lend_answers(project)
        assistant.save()
        configure(lead, **fields)
        pause(lead, paused=False)
        return _on(project)


def start_trial(lead: Membership, **fields: Any) -> None:
    """Turn the model on and draw its cases. After a trial has ended, draw more if there are any."""
    with locked(lead.project) as project:
        assistant = turn_on(lead, **fields)
        latest = setups.latest_trial(assistant.setup)
        if latest and not latest.finished_at:
            return
        if drawn := cases.draw(project, assistant.setup, assistant.threshold):
            trial = assistant.setup.trials.create(threshold=assistant.threshold)
            TrialCase.objects.bulk_create(
                TrialCase(trial=trial, citation_id=pk, label=label) for pk, label in drawn.items()
            )
            events.record(project, lead.user, "language model trial started", citations=len(drawn))
        elif not latest:
            raise Refused(
                "A trial needs citations that people have settled, and that played no part in an earlier "
                "version of the criteria. There are none yet, so screen some more first."
            )


def configure(lead: Membership, **fields: Any) -> None:
    """`fields` are among SETTINGS."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        assistant = _on(project)
        changed = {name: value for name, value in fields.items() if getattr(assistant, name) != value}
        for name, new in changed.items():
            setting, old = f"language_model_{name}", getattr(assistant, name)
            events.record(project, lead.user, "setting changed", setting=setting, old=old, new=new)
            setattr(assistant, name, new)
        if changed.get("votes"):
            if not setups.passed_trial(assistant, project):
                raise Refused("The model may not vote until it has passed a trial at your threshold.")
            if project.reviewers_per_citation != 2:
                raise Refused("The model can be the second reviewer only where each citation needs two.")
        assistant.save(update_fields=changed)
        jobs.request(ASSIST, project.pk)


def pause(lead: Membership, *, paused: bool = True) -> None:
    """It takes effect after the request that is under way. A paused model neither reads nor votes."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        assistant = _on(project)
        if assistant.paused != paused:
            events.record(project, lead.user, f"language model {'paused' if paused else 'resumed'}")
        Assistant.objects.filter(pk=assistant.pk).update(paused=paused, problem="", failures=0)
        jobs.request(ASSIST, project.pk)


def turn_off(lead: Membership) -> None:
    """Its answers are kept, but the ranking and the second look no longer use them."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        if Assistant.objects.filter(project=project, on=True).update(on=False, votes=False, problem=""):
            events.record(project, lead.user, "language model turned off")
            lend_answers(project)


def lend_answers(project: Project) -> None:
    """Call when the answers in use have changed."""
    jobs.request(jobs.RANK, project.pk)
    request_rechecks(project)


def _on(project: Project) -> Assistant:
    assistant = setups.assistant_of(project)
    if not (assistant and assistant.on):
        raise Refused("The language model is off in this project.")
    return assistant
