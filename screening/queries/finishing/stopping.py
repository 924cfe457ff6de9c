"""Whether a project can stop. The test and the estimate are worked out afresh from its decisions."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from learning.stopping.hypergeometric import SIGNIFICANCE, irrelevant_needed, p_value
from learning.stopping.remaining import CHANCE_TO_STOP, MIN_FOUND, MIN_SERVED, Remaining, estimate_remaining
from screening import access
from screening.models.projects import Membership, Project
from screening.models.stopping import DEFAULT_RECALL_TARGET, StoppingSettings
from screening.queries.finishing.caveats import notes, warnings
from screening.queries.finishing.first_decisions import FirstDecisions
from screening.queries.finishing.machine import CheckReport, check_report
from screening.queries.finishing.sequence import CautiousHistory, Sequence, sequence
from screening.rules.wording import counted, percent
from screening.stages import ABSTRACTS


class Verdict(StrEnum):
    TOO_LITTLE_EVIDENCE = "too_little_evidence"
    GO_ON = "go_on"
    ESTIMATE_MET = "estimate_met"
    TEST_PASSED = "test_passed"
    CHECK_PASSED = "check_passed"
    ALL_READ = "all_read"


class Step(StrEnum):
    """What to do next. The advice's words and its button both follow from it."""

    IMPORT = "import"
    SCREEN = "screen"
    READ_BULK = "read_bulk"
    CHECK_MACHINE = "check_machine"
    SETTLE = "settle"
    FINISH = "finish"
    REPORT = "report"


@dataclass(frozen=True)
class StoppingTest:
    p_value: float
    irrelevant_needed: int

    @property
    def passed(self) -> bool:
        return self.p_value < SIGNIFICANCE


@dataclass(frozen=True)
class Advice:
    verdict: Verdict
    recall_target: float
    sequence: Sequence
    test: StoppingTest | None
    remaining: Remaining | None
    checked: CheckReport | None
    chance: float | None = None  # that the target is reached, by the estimate
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on how the decisions were counted
    apart_from_bulk: "Advice | None" = None  # about the other citations, while exclusions in bulk bar a stop

    @property
    def caveats(self) -> list[str]:
        return self.warnings + self.notes

    @property
    def can_stop(self) -> bool:
        return self.verdict in (Verdict.TEST_PASSED, Verdict.CHECK_PASSED, Verdict.ALL_READ)

    @property
    def estimate_met(self) -> bool:
        return self.chance is not None and self.chance >= CHANCE_TO_STOP

    @property
    def may_miss(self) -> int:
        return self.sequence.history.may_miss(self.recall_target)

    @property
    def open_cases(self) -> int:
        """Citations that someone has read, but that have no final status."""
        return self.sequence.history.unsettled + len(self.sequence.half_read)

    @property
    def step(self) -> Step:
        screened = self.sequence
        if self.can_stop or self.verdict == Verdict.ESTIMATE_MET:
            return Step.SETTLE if self.open_cases else Step.FINISH if screened.to_serve else Step.REPORT
        if not screened.history.citations:
            return Step.IMPORT
        if screened.to_serve and not (self.apart_from_bulk and self.apart_from_bulk.can_stop):
            return Step.SCREEN
        return Step.READ_BULK if screened.excluded_in_bulk else Step.CHECK_MACHINE

    @property
    def answer(self) -> str:
        """To "Can we stop?", in a word or two."""
        if self.can_stop:
            return "Nearly" if self.open_cases else "Yes"
        if self.verdict == Verdict.ESTIMATE_MET:
            return "Probably"
        return "Too early to say" if self._has_just_begun else "Not yet"

    @property
    def _has_just_begun(self) -> bool:
        return self.verdict == Verdict.TOO_LITTLE_EVIDENCE and self.step in (Step.IMPORT, Step.SCREEN)

    @property
    def goal(self) -> str:
        both = ", both overall and in the latest search" if self.sequence.update else ""
        return f"at least {percent(self.recall_target)} of the relevant citations{self._where}{both}"

    @property
    def _where(self) -> str:
        return " in this update" if self.sequence.inherited else ""

    @property
    def sentence(self) -> str:
        goal, step = self.goal, self.step
        if self.can_stop:
            once = f" once you have settled {counted(self.open_cases, 'open citation')}"
            kept = ", or kept in bulk" if self.sequence.kept_in_bulk else ""
            why = {
                Verdict.TEST_PASSED: f"with 95% confidence, you have found {goal}",
                Verdict.CHECK_PASSED: f"the double-check shows, with 95% confidence, that you have "
                f"found {goal}",
                Verdict.ALL_READ: f"every citation{self._where} has been read{kept}",
            }[self.verdict]
            return f"You can stop{once if self.open_cases else ''}: {why}."
        if self.verdict == Verdict.ESTIMATE_MET:
            first = f" First settle {counted(self.open_cases, 'open citation')}." if self.open_cases else ""
            return f"You have probably found {goal}. The statistical test does not confirm it yet.{first}"
        if self._has_just_begun:
            return "There is too little evidence to advise you yet."
        in_bulk = counted(self.sequence.excluded_in_bulk, "citation")
        act = {
            Step.READ_BULK: f"Read the {in_bulk} excluded in bulk",
            Step.CHECK_MACHINE: "Double-check or undo the machine's exclusions",
        }.get(step, "Keep screening")
        return f"{act}: you cannot yet be confident that you have found {goal}."


def recall_target(project: Project) -> float:
    settings = StoppingSettings.objects.filter(project=project).first()
    return settings.recall_target if settings else DEFAULT_RECALL_TARGET


def advice(lead: Membership, first: FirstDecisions | None = None) -> Advice:
    access.require_lead(lead)
    project = lead.project
    withheld = access.withheld(ABSTRACTS, lead).values_list("pk", flat=True)
    screened = sequence(project, with_inherited=False, withheld=withheld, first=first)
    target = recall_target(project)
    advised = _judged(screened, target, check_report(project))
    advised = replace(advised, warnings=list(warnings(project)), notes=notes(project, screened))
    if advised.can_stop or not screened.apart_from_bulk:
        return advised
    others = replace(screened, history=screened.apart_from_bulk, update=None)
    return replace(advised, apart_from_bulk=_judged(others, target, None))


def _judged(screened: Sequence, target: float, checked: CheckReport | None) -> Advice:
    history = screened.history
    # Finds from before the latest search must not vouch for it, so each rule has to hold for it alone too.
    update = screened.update if screened.update and screened.update.unscreened else None
    histories = [history, update] if update else [history]
    test = StoppingTest(
        max(p_value(each, target) for each in histories),
        max(irrelevant_needed(each, target) for each in histories),
    )
    remaining, chance = (
        _estimate(histories, target) if screened.screened.in_order_of_relevance() else (None, None)
    )
    if (history.citations or screened.kept_in_bulk) and history.unscreened == len(screened.half_read):
        verdict = Verdict.ALL_READ
    elif history.found and test.passed:
        verdict = Verdict.TEST_PASSED
    elif (
        checked
        and checked.proves(target)
        and not screened.excluded_in_bulk
        and all(checked.allows(each.may_miss(target)) for each in histories)
    ):
        verdict = Verdict.CHECK_PASSED
    elif history.found < MIN_FOUND or screened.screened.served.sum() < MIN_SERVED:
        return Advice(Verdict.TOO_LITTLE_EVIDENCE, target, screened, None, None, checked)
    elif chance is not None and chance >= CHANCE_TO_STOP:
        verdict = Verdict.ESTIMATE_MET
    else:
        verdict = Verdict.GO_ON
    return Advice(verdict, target, screened, test, remaining, checked, chance)


def _estimate(histories: list[CautiousHistory], target: float) -> tuple[Remaining | None, float | None]:
    """What is left of the first, and the lowest of their chances."""
    estimates = []
    for history in histories:
        remaining = estimate_remaining(history)
        # With more latecomers than may be missed the chance would be 0, which is no estimate.
        if not remaining or remaining.latecomers > history.may_miss(target):
            return None, None
        estimates.append((remaining, remaining.chance(history, target)))
    return estimates[0][0], min(chance for _, chance in estimates)
