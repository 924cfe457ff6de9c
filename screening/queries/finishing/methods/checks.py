"""Each double-check of the machine's exclusions, and what it found."""

from collections.abc import Iterator

from screening.models.stopping import MachineRun, Scope
from screening.queries.finishing.machine import CheckReport, CheckState, check_reports
from screening.queries.finishing.methods.review import Review
from screening.queries.finishing.methods.text import Sentence, clause, say
from screening.rules.consensus import Status


def sentences(review: Review) -> Iterator[Sentence]:
    for report in check_reports(review.project):
        if review.includes(report.check.created_at):
            yield _draw(review, report)
            yield _findings(report)
            if report.is_complete and report.most_missed is not None:
                yield from _bounds(review, report)


def _is_own(review: Review, run: MachineRun) -> bool:
    return run.scope != Scope.EARLIER and review.includes(run.created_at)


def _draw(review: Review, report: CheckReport) -> Sentence:
    check, own = report.check, {_is_own(review, run) for run in report.runs}
    whose = (
        ""
        if False not in own
        else " in this or the previous version"
        if True in own
        else " in the previous version"
    )
    drawn = "all" if check.size == check.excluded else "a random sample of {size} of"
    return say(
        "check",
        f"As a check, on {{day}} {{name}} was given {drawn} the {{excluded:record}} excluded by automation"
        f"{whose}.",
        name=str(check.member),
        day=check.created_at,
        size=check.size,
        excluded=check.excluded,
    )


def _findings(report: CheckReport) -> Sentence:
    found = clause(
        ", and {relevant} of these {relevant:was|were} relevant or possibly relevant"
        if report.relevant
        else ", and none of these was relevant" * bool(report.read),
        relevant=report.relevant,
    )
    wording = {
        CheckState.FINISHED: "The check was completed: {read:record} {read:was|were} read{found}.",
        CheckState.UNDER_WAY: "The check is not complete: {read:record} {read:has|have} been read{found}.",
        CheckState.ABANDONED: "The check was abandoned after {read:record} had been read{found}.",
    }
    return say(f"check_{report.state}", wording[report.state], read=report.read, found=found)


def _bounds(review: Review, report: CheckReport) -> Iterator[Sentence]:
    if not report.most_missed and report.read >= report.check.excluded:
        return
    yield say(
        "most_missed",
        "With 95% confidence, at most {records:relevant record} {records:remains|remain} among those "
        "exclusions.",
        records=report.most_missed,
    )
    in_bulk = review.abstracts.only_in_bulk
    unread = int((review.own.having(Status.MACHINE_EXCLUDED) | in_bulk).sum())
    least = report.recall_in(int((review.own.having(Status.RELEVANT) & ~in_bulk).sum()), unread)
    if least is not None and unread:
        where = " in this update" if review.round.is_update else ""
        yield say("least_recall", f"That puts recall{where} at or above {{recall:%}}.", recall=least)
