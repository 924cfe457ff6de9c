"""What a lead is told of the language model."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from django.db.models import Avg, Count, QuerySet
from django.db.models.functions import Length

from screening import access
from screening.models.assistant import Answer, AnswerQuerySet, Assistant, Setup, Trial, TrialCase
from screening.models.projects import Membership, Project
from screening.queries.assistant import cases, setups, unread
from screening.queries.citations.model_answers import may_see, settling
from screening.rules.assistant import trials
from screening.rules.assistant.prompts import usual_tokens
from screening.rules.consensus import Label, Status
from screening.rules.wording import counted, percent

_SAMPLE = 200
_TOKENS_A_PAGE = 1300  # of a journal article, with its share of the prompts and replies


class TrialState(StrEnum):
    NONE = "none"
    RUNNING = "running"
    PAUSED = "paused"
    DONE = "done"
    FAILED = "failed"


@dataclass(frozen=True)
class Estimate:
    """In tokens, for what has not been read yet."""

    a_citation: int
    trial: int
    all_citations: int
    a_page: int = _TOKENS_A_PAGE


class Overview:
    def __init__(self, lead: Membership) -> None:
        access.require_lead(lead)
        self.lead, self.host = lead, setups.host()
        self.stored = setups.assistant_of(lead.project)
        self.assistant = self.stored or Assistant(on=False)

    @property
    def project(self) -> Project:
        return self.lead.project

    @cached_property
    def change(self) -> str:
        return setups.change(self.assistant, self.project) if self.assistant.on else ""

    @property
    def is_current(self) -> bool:
        return self.assistant.on and not self.change

    @cached_property
    def setup(self) -> Setup:
        """The one in use, or else the one that would be."""
        return setups.setup_to_use(self.project, self.stored)

    @cached_property
    def obstacle(self) -> str:
        return setups.obstacle(self.setup)

    @cached_property
    def tokens(self) -> int:
        return setups.tokens_spent(self.project)

    @cached_property
    def trial(self) -> Trial | None:
        return setups.latest_trial(self.setup) if self.setup.pk else None

    @cached_property
    def result(self) -> Trial | None:
        """The last draw that was read to its end."""
        return self.setup.trials.exclude(finished_at=None).order_by("pk").last() if self.trial else None

    @property
    def trial_state(self) -> TrialState:
        if not self.trial:
            return TrialState.NONE
        if self.trial.finished_at:
            return TrialState.DONE
        if self.assistant.problem:
            return TrialState.FAILED
        return TrialState.RUNNING if self.is_current and not self.assistant.paused else TrialState.PAUSED

    @cached_property
    def trial_progress(self) -> dict[str, int]:
        drawn = TrialCase.objects.filter(trial=self.trial.pk if self.trial else 0)
        return drawn.aggregate(drawn=Count("pk"), read=Count("answer"))

    @cached_property
    def next_draw(self) -> list[str]:
        """The labels of its cases."""
        return list(cases.draw(self.project, self.setup, self.assistant.threshold).values())

    @property
    def relevant_in_next_draw(self) -> int:
        return self.next_draw.count(Status.RELEVANT)

    @property
    def relevant_needed(self) -> int:
        return trials.relevant_needed(self.assistant.threshold)

    @cached_property
    def may_vote(self) -> bool:
        return bool(self.stored and setups.passed_trial(self.stored, self.project))

    @property
    def conclusion(self) -> str:
        """Why the model may vote, or may not."""
        trial, threshold = self.trial, self.assistant.threshold
        if not (trial and trial.finished_at):
            return "It may not vote before it has passed a trial."
        low = f"Its sensitivity may be as low as {percent(trial.sensitivity_low)}"
        if trial.passes(threshold):
            return f"{low}, which meets your threshold of {threshold}%."
        if not (trial.relevant or trial.irrelevant):
            return "It gave no answer that could be used."
        if trial.sensitivity_low >= threshold / 100:
            return (
                f"Its specificity may be as low as {percent(trial.specificity_low)}. Under "
                f"{percent(trials.MIN_SPECIFICITY)}, it has not shown that it can tell the two kinds apart."
            )
        if trial.relevant >= self.relevant_needed:
            return f"{low}, and your threshold is {threshold}%."
        return (
            f"{low}. To reach your threshold of {threshold}%, it must answer on at least "
            f"{counted(self.relevant_needed, 'relevant citation')}, and so far it has {trial.relevant:,}."
        )

    @cached_property
    def misses(self) -> list[Answer]:
        missed = self._cases().filter(label=Label.RELEVANT, answer__label=Label.IRRELEVANT)
        return list(self._visible().filter(pk__in=missed.values("answer")))

    @cached_property
    def causes_of_no_answer(self) -> list[tuple[str, int]]:
        unanswered = Answer.objects.filter(pk__in=self._cases().values("answer"), label="")
        counts = unanswered.values_list("no_answer").annotate(count=Count("pk")).order_by("-count")
        return [(Answer(no_answer=cause).why_none, count) for cause, count in counts]

    @cached_property
    def disputed(self) -> QuerySet[Answer]:
        """The exclusions that it finds to meet every criterion."""
        excluded = self.project.citations.in_pool().filter(status=Status.IRRELEVANT)
        return self._visible().on_present_text().filter(label=Label.RELEVANT, citation__in=excluded)

    @cached_property
    def unread(self) -> int:
        return unread.unread(self.project, self.setup).count()

    @property
    def read(self) -> int:
        return max(0, self.project.citation_count - self.unread)

    @cached_property
    def unsearched(self) -> int:
        return unread.unsearched(self.project, self.setup).count()

    @cached_property
    def is_working(self) -> bool:
        assistant = self.assistant
        if not self.is_current or assistant.paused:
            return False
        has_pdfs = assistant.points_to_passages and self.unsearched
        in_trial = self.trial and not self.trial.finished_at
        return bool(in_trial or has_pdfs or unread.next_citations(self.project, assistant))

    @cached_property
    def settled(self) -> int:
        """Citations on which its vote stands in place of a second person's."""
        return settling(self.project).count()

    @cached_property
    def estimate(self) -> Estimate:
        sample = self.project.citations.filter(pk__in=list(self._sample()))
        length = sample.aggregate(mean=Avg(Length("title") + Length("abstract")))["mean"] or 0
        each = usual_tokens(self.setup.prompt, round(length), len(self.setup.criteria))
        return Estimate(*(_rounded(each * count) for count in (1, len(self.next_draw), self.unread)))

    def _sample(self) -> QuerySet:
        return self.project.citations.in_pool().order_by("lot").values_list("pk", flat=True)[:_SAMPLE]

    def _cases(self) -> QuerySet[TrialCase]:
        return TrialCase.objects.filter(trial__setup=self.setup.pk or 0).exclude(trial__finished_at=None)

    def _visible(self) -> AnswerQuerySet:
        answers = Answer.objects.filter(may_see(self.lead), setup=self.setup.pk or 0)
        return answers.select_related("citation").prefetch_related("setup").order_by("pk")


def _rounded(tokens: int) -> int:
    return int(float(f"{tokens:.2g}"))
