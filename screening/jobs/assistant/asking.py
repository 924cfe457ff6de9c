"""One request to the language model: with a lead's consent, and within the cap and the server's limits."""

from datetime import timedelta
from time import sleep
from typing import Any, NoReturn

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from screening.actions import events, pacing
from screening.actions.locking import locked
from screening.models.assistant import Assistant, Setup
from screening.outside.chat import Chat, Completion, NoAnswer
from screening.outside.errors import RequestFailed, Throttled, TimedOut, Unavailable
from screening.queries.assistant import setups
from screening.rules.assistant import prompts
from screening.workers.leases import Lease
from screening.workers.turns import Turn

RETRY_SECONDS = (1, 3, 9, 27)
RETRY_SECONDS_AFTER_THOSE = 600
_SERVICE = "language model"
_PROBE = "Title: A test"


class Interrupted(Exception):
    """The job must end for now."""

    def __init__(self, seconds: float = 0) -> None:
        self.wait = timedelta(seconds=seconds)  # none if someone else will ask for the job again


class Asker:
    def __init__(self, lease: Lease, turn: Turn) -> None:
        self.project, self._lease, self._turn = lease.job.project, lease, turn
        self._chat = Chat(settings.LLM_URL, settings.LLM_MODEL, settings.LLM_API_KEY, _keep_pace)
        self.assistant = self._consenting()
        self.setup = self.assistant.setup

    def reloaded(self) -> Assistant:
        self.assistant = self._consenting()
        if self.assistant.setup != self.setup:
            raise Interrupted
        return self.assistant

    def ask(self, prompt: str, message: str, schema: dict[str, Any]) -> Completion:
        self.reloaded()
        if self._turn.gives_way():
            raise Interrupted
        allowance = prompts.reply_allowance(settings.LLM_CONTEXT, prompt, message, len(self.setup.criteria))
        if not allowance:
            return Completion(no_answer=NoAnswer.TOO_LONG)
        if seconds := pacing.held_for(_SERVICE):
            raise Interrupted(seconds)
        try:
            completion = self._complete(prompt, message, schema, allowance)
        except Unavailable as error:
            completion = self._after_failure(error, prompt, schema)
        except RequestFailed as error:
            self._stop(str(error))
        if self.assistant.failures:
            self._update(failures=0, problem="")
        return completion

    def setup_of(self, completion: Completion) -> Setup:
        """To store it under. A server may put another model behind the name, and that one is untried."""
        setup, name = self.setup, completion.model
        if name and not setup.served_as:
            setup.served_as = name
            setup.save(update_fields=["served_as"])
        if name in ("", setup.served_as):
            return setup
        with locked(self.project) as project:
            other = project.setups.filter(digest=setup.digest, served_as=name).first()
            if not other:
                other = Setup.objects.get(pk=setup.pk)
                other.pk, other.served_as, other.created_at = None, name, timezone.now()
                other.tokens, other.led_second_look = 0, False
                other.save()
            problem = (
                f"The server now answers as {name}, not {setup.served_as}. That needs a trial of its own."
            )
            Assistant.objects.filter(setup=setup).update(
                setup=other, votes=False, paused=True, problem=problem
            )
            events.record(
                project, None, "language model changed by its server", old=setup.served_as, new=name
            )
        return other

    def _consenting(self) -> Assistant:
        self._lease.confirm()
        self.project.refresh_from_db()
        assistant = setups.assistant_of(self.project)
        if not (assistant and assistant.on) or assistant.paused:
            raise Interrupted
        if setups.change(assistant, self.project):
            raise Interrupted(60)  # it may be changed back
        return assistant

    def _complete(self, prompt: str, message: str, schema: dict[str, Any], allowance: int) -> Completion:
        most = prompts.most_tokens(prompt, message, schema, allowance)
        if setups.tokens_spent(self.project) + most > self.assistant.cap:
            self._stop("The next request could go over the cap on tokens. Raise the cap to go on.")
        try:
            completion = self._chat.complete(prompt, message, schema, allowance)
        except TimedOut:  # the server may have done the work, and charged for it
            self._spend(prompts.tokens_in(prompt, message) + allowance)
            raise
        uncounted = completion.tokens is None
        self._spend(
            prompts.tokens_in(prompt, message, completion.content) if uncounted else completion.tokens
        )
        return completion

    def _after_failure(self, error: Unavailable, prompt: str, schema: dict[str, Any]) -> Completion:
        if isinstance(error, Throttled) and error.seconds:
            pacing.hold(_SERVICE, error.seconds)
            raise Interrupted(error.seconds)
        failures = self.assistant.failures
        self._update(failures=failures + 1)
        if failures < len(RETRY_SECONDS):
            raise Interrupted(RETRY_SECONDS[failures])
        # One text that the server always fails on must not hold up the rest.
        if not isinstance(error, Throttled) and self._answers(prompt, schema):
            if failures == len(RETRY_SECONDS):
                return Completion(no_answer=NoAnswer.FAILED)
            self._update(failures=0, problem="")  # the server has been down, so the text gets its tries again
            raise Interrupted(RETRY_SECONDS[0])
        self._update(problem=f"{error} Winnow tries again every {RETRY_SECONDS_AFTER_THOSE // 60} minutes.")
        raise Interrupted(RETRY_SECONDS_AFTER_THOSE)

    def _answers(self, prompt: str, schema: dict[str, Any]) -> bool:
        try:
            self._complete(prompt, _PROBE, schema, allowance=16)
        except RequestFailed:
            return False
        return True

    def _spend(self, tokens: int | None) -> None:
        Setup.objects.filter(pk=self.setup.pk).update(tokens=F("tokens") + (tokens or 0))

    def _stop(self, problem: str) -> NoReturn:
        self._update(paused=True, problem=problem)
        raise Interrupted

    def _update(self, **fields: object) -> None:
        with locked(self.project):
            Assistant.objects.filter(pk=self.assistant.pk, on=True).update(**fields)


def _keep_pace(host: str) -> None:
    if settings.LLM_REQUESTS_PER_MINUTE > 0:
        sleep(pacing.reserve(_SERVICE, 60 / settings.LLM_REQUESTS_PER_MINUTE))
