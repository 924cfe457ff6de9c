"""What the model would be asked now, and whether that is what a lead agreed to."""

import hashlib
import json

from django.conf import settings
from django.db.models import Sum

from screening.models.assistant import Assistant, Setup, Trial
from screening.models.projects import Project
from screening.outside.client import host_of
from screening.rules.assistant import prompts
from screening.rules.assistant.criteria import MAX_CRITERIA, asked

_BYTES_OF_AN_ABSTRACT = 2000


def host() -> str:
    """Empty unless an admin has named a server. The rest of its address may hold a secret."""
    return host_of(settings.LLM_URL)


def assistant_of(project: Project) -> Assistant | None:
    return Assistant.objects.select_related("setup").filter(project=project).first()


def present_setup(project: Project) -> Setup:
    """Unsaved."""
    criteria = asked(project.criteria, project.description)
    prompt = prompts.screening_prompt(project.description, criteria)
    return Setup(
        project=project,
        digest=hashlib.sha256(json.dumps([settings.LLM_MODEL, prompts.VERSION, prompt]).encode()).hexdigest(),
        model=settings.LLM_MODEL,
        prompt_version=prompts.VERSION,
        prompt=prompt,
        passage_prompt=prompts.passage_prompt(project.description, criteria),
        criteria=[list(each) for each in criteria],
    )


def setup_to_use(project: Project, assistant: Assistant | None) -> Setup:
    """Unsaved if it is new. Criteria that are changed back find their earlier answers and trial again."""
    present = present_setup(project)
    if assistant and assistant.setup.digest == present.digest:
        return assistant.setup
    return project.setups.filter(digest=present.digest).order_by("pk").last() or present


def obstacle(setup: Setup) -> str:
    """Why the model cannot be asked this, if it cannot."""
    count = len(setup.criteria)
    if not host():
        return "No language model is set up here. An admin must name its server in WINNOW_LLM_URL."
    if not count:
        return "The model needs criteria to judge by. Write them in the protocol first."
    if count > MAX_CRITERIA:
        return f"The protocol has {count} criteria, and a language model can be given {MAX_CRITERIA} at most."
    if prompts.bytes_that_fit(settings.LLM_CONTEXT, setup.prompt, count) < _BYTES_OF_AN_ABSTRACT:
        return (
            f"The criteria leave too little of the model's {settings.LLM_CONTEXT:,} tokens for an abstract. "
            "Shorten them, or ask an admin to raise WINNOW_LLM_CONTEXT if the model takes more."
        )
    return ""


def change(assistant: Assistant, project: Project) -> str:
    """What has changed since a lead last agreed. Nothing is sent until one agrees again."""
    if assistant.host != host():
        return "The language model's server has changed."
    if assistant.setup.model != settings.LLM_MODEL:
        return "An admin has chosen another model."
    if assistant.setup.prompt_version != prompts.VERSION:
        return "This version of Winnow has a new prompt."
    if assistant.setup.digest != present_setup(project).digest:
        return "The question or the criteria have changed."
    return ""


def is_current(assistant: Assistant, project: Project) -> bool:
    return assistant.on and not change(assistant, project)


def latest_trial(setup: Setup) -> Trial | None:
    return setup.trials.order_by("pk").last()


def passed_trial(assistant: Assistant, project: Project) -> Trial | None:
    """The trial that lets the model vote now, if any."""
    trial = latest_trial(assistant.setup) if is_current(assistant, project) else None
    return trial if trial and trial.finished_at and trial.passes(assistant.threshold) else None


def tokens_spent(project: Project) -> int:
    return project.setups.aggregate(spent=Sum("tokens"))["spent"] or 0
