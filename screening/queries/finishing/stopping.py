"""Whether a project can stop. The test and the estimate are worked out afresh from its decisions."""

from dataclasses import dataclass
from enum import StrEnum

from learning.options import Ordering
from learning.stopping.hypergeometric import SIGNIFICANCE, irrelevant_needed, p_value
from learning.stopping.remaining import MIN_FOUND, MIN_SERVED, Remaining, estimate_remaining
from screening import access
from screening.models.projects import Membership, Project
from screening.models.stopping import DEFAULT_RECALL_TARGET, StoppingSettings
from screening.queries.finishing.machine import CheckReport, check_report
from screening.queries.finishing.sequence import SOUND_ORDERINGS, Sequence, sequence
from screening.queries.finishing.timeline import import_times, is_importing, orderings
from screening.rules.wording import counted, percent


class Verdict(StrEnum):
    TOO_LITTLE_EVIDENCE = "too_little_evidence"
    GO_ON = "go_on"
    ESTIMATE_MET = "estimate_met"
    TEST_PASSED = "test_passed"
    CHECK_PASSED = "check_passed"
    ALL_READ = "all_read"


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
    caveats: list[str]

    @property
    def can_stop(self) -> bool:
        return self.verdict in (Verdict.TEST_PASSED, Verdict.CHECK_PASSED, Verdict.ALL_READ)

    @property
    def estimate_met(self) -> bool:
        return bool(self.remaining and self.remaining.meets(self.sequence.history, self.recall_target))

    @property
    def may_miss(self) -> int:
        return self.sequence.history.may_miss(self.recall_target)

    @property
    def open_cases(self) -> int:
        """Citations that someone has read, but that have no final status."""
        return self.sequence.history.unsettled + len(self.sequence.half_read)

    @property
    def sentence(self) -> str:
        screened = self.sequence
        where = " in the new searches" if screened.inherited else ""
        goal = f"at least {percent(self.recall_target)} of the relevant citations{where}"
        if screened.update:
            goal += ", both overall and in the latest update"
        once = (
            f" once you have settled {counted(self.open_cases, 'open citation')}" if self.open_cases else ""
        )
        nothing_to_serve = len(screened.unread) == screened.by_machine > screened.inherited_unread
        go_on = "Double-check or undo the machine's exclusions" if nothing_to_serve else "Keep screening"
        return {
            Verdict.TOO_LITTLE_EVIDENCE: "There is too little evidence to advise you yet.",
            Verdict.GO_ON: f"{go_on}: you cannot yet be confident of having found {goal}.",
            Verdict.ESTIMATE_MET: f"You have probably found {goal}, but the statistical test does not "
            "confirm it yet, so stopping now is a judgement and not a guarantee.",
            Verdict.TEST_PASSED: f"You can stop{once}: with 95% confidence, you have found {goal}.",
            Verdict.CHECK_PASSED: f"You can stop{once}: the double-check shows, with 95% confidence, that "
            f"you have found {goal}.",
            Verdict.ALL_READ: f"You can stop{once}: every citation{where} has been read.",
        }[self.verdict]


def recall_target(project: Project) -> float:
    settings = StoppingSettings.objects.filter(project=project).first()
    return settings.recall_target if settings else DEFAULT_RECALL_TARGET


def advice(lead: Membership) -> Advice:
    access.require_lead(lead)
    project = lead.project
    screened, target = sequence(project, with_inherited=False), recall_target(project)
    history = screened.history
    checked, caveats = check_report(project), _caveats(project, screened)
    # Finds from before an update must not vouch for it, so each rule has to hold for it alone as well.
    update = screened.update if screened.update and screened.update.unscreened else None
    histories = [history, update] if update else [history]
    test = StoppingTest(
        max(p_value(each, target) for each in histories),
        max(irrelevant_needed(each, target) for each in histories),
    )
    remaining = estimate_remaining(history) if _in_order_of_relevance(screened) else None
    if update and remaining and remaining.meets(history, target):
        alone = estimate_remaining(update)
        remaining = remaining if alone and alone.meets(update, target) else None
    served = sum(entry.served for entry in screened.entries)
    if history.citations and len(screened.unread) == screened.inherited_unread:
        verdict = Verdict.ALL_READ
    elif history.found and test.passed:
        verdict = Verdict.TEST_PASSED
    elif checked and checked.proves(target) and (not update or checked.allows(update.may_miss(target))):
        verdict = Verdict.CHECK_PASSED
    elif history.found < MIN_FOUND or served < MIN_SERVED:
        return Advice(Verdict.TOO_LITTLE_EVIDENCE, target, screened, None, None, checked, caveats)
    elif remaining and remaining.meets(history, target):
        verdict = Verdict.ESTIMATE_MET
    else:
        verdict = Verdict.GO_ON
    return Advice(verdict, target, screened, test, remaining, checked, caveats)


def _in_order_of_relevance(screened: Sequence) -> bool:
    """The estimate reads the tail of the finds, and has a record under that ordering only."""
    served = [entry for entry in screened.entries if entry.served]
    return all(entry.ordering == Ordering.RELEVANCE for entry in served[len(served) // 2 :])


def _caveats(project: Project, screened: Sequence) -> list[str]:
    history, entries = screened.history, screened.entries
    assert history.arrived is not None
    caveats = []
    if is_importing(project):
        caveats.append("An import is under way. This advice does not cover its citations.")
    if screened.inherited:
        caveats.append(
            f"Citations decided in an earlier review: {screened.inherited:,}. Recall here is about the new "
            "searches, so they count neither as screened nor as found."
        )
    if update := screened.update:
        caveats.append(
            f"Citations in the latest update: {update.citations:,}, with {update.found:,} found relevant. "
            "The figures here include earlier searches, but the update must also meet the target by itself."
        )
    elif entries and any(at > entries[0].at for at in import_times(project).values()):
        caveats.append("Recall is about all of this project's searches together, not the latest one alone.")
    if orderings(project)[-1].value not in SOUND_ORDERINGS:
        caveats.append(
            "The present ordering can break the test's assumption, so its irrelevant citations are no "
            "evidence for stopping. Choose “Most likely relevant first” on the Ranking page."
        )
    cases = [
        (
            history.unsettled,
            "Open citations that may be relevant (a maybe, a conflict or a missing vote)",
            "Each counts as screened and ends a run of irrelevant ones, but is no find until settled.",
        ),
        (
            len(screened.half_read),
            "Citations with an irrelevant vote that await another",
            "They count as not screened yet.",
        ),
        (
            sum(not entry.served for entry in entries),
            "Decisions that were imported, hand-picked, or made after an exclusion by machine",
            "They count as screened, but the test cannot use them.",
        ),
        (
            sum(entry.served and not entry.in_windows for entry in entries),
            "Irrelevant citations that were served in an order other than most likely relevant or random",
            "Such an order can break the test's assumption, so the test does not use them.",
        ),
        (
            int((history.arrived[history.screened :] > 0).sum()),
            "Unread citations that arrived late, or could not be served for a time (assigned, skipped, "
            "merged, excluded by machine, or with a vote since taken back)",
            "Decisions made before they could be served say nothing about them.",
        ),
        (
            screened.by_machine - screened.inherited_unread,
            "Citations excluded by machine",
            "Nobody has read them, so they count as not screened, unlike in the overview and the report.",
        ),
    ]
    return caveats + [f"{case}: {count:,}. {meaning}" for count, case, meaning in cases if count]
