"""Each exclusion by machine, with the evidence at that moment and what became of it."""

from collections.abc import Iterator

import numpy as np

from learning.stopping.hypergeometric import SIGNIFICANCE
from learning.stopping.remaining import CHANCE_TO_STOP
from screening.models.stopping import MachineRun, Scope
from screening.queries.columns import distinct, ids_of
from screening.queries.finishing.methods.references import CALLAGHAN_2020, WALLACE_2012
from screening.queries.finishing.methods.review import Review
from screening.queries.finishing.methods.text import Sentence, clause, say
from screening.queries.finishing.runs import committee_evidence, undone_at
from screening.rules.consensus import Status


def sentences(review: Review) -> Iterator[Sentence]:
    unread = review.own.ids[review.own.having(Status.MACHINE_EXCLUDED)]
    for run in review.project.machine_runs.exclude(scope=Scope.EARLIER).filter(excluded__gt=0):
        excluded = distinct(ids_of(run.exclusions.all(), "decision__citation"))
        standing = ids_of(run.exclusions.filter(decision__current=True), "decision__citation")
        still, earlier = int(np.isin(standing, unread).sum()), len(review.earlier.among(excluded).ids)
        if still or review.includes(run.created_at):
            yield _exclusion(run, earlier)
            yield from evidence(run, of_all_searches=_is_of_all_searches(review, run))
            yield from _since(run, still, len(excluded) - earlier)


def _is_of_all_searches(review: Review, run: MachineRun) -> bool:
    """Release 1.0.0 weighed an update together with the project's earlier searches."""
    rounds = {each.search.round_id for each in review.identification.searches}
    return len(rounds) > 1 and not (run.left_out and review.includes(run.created_at))


def _exclusion(run: MachineRun, earlier: int) -> Sentence:
    which = {
        Scope.THRESHOLD: " with a predicted probability of relevance under {threshold}%",
        Scope.COMMITTEE: " that a committee of classifiers had voted not to read",
    }.get(Scope(run.scope), "")
    return say(
        "exclusion",
        f"On {{day}}, automation excluded {{records:unread record}}{which}"
        + (", {earlier} of them from the previous version." if earlier else "."),
        day=run.created_at,
        records=run.excluded,
        threshold=f"{100 * (run.threshold or 0):g}",
        earlier=earlier,
    )


def evidence(run: MachineRun, *, of_all_searches: bool = False) -> Iterator[Sentence]:
    if run.scope == Scope.COMMITTEE:
        yield from _committee(run)
    elif run.scope != Scope.EARLIER:
        if not of_all_searches:
            yield say(
                "screened_by_then",
                "By then, {records:record} had been screened"
                + ("." if run.found is None else ", and {found} found relevant."),
                records=run.screened,
                found=run.found,
            )
        yield stopping_test(run.recall_target, run.p_value, of_all_searches=of_all_searches)
        if run.remaining_low is not None and run.remaining_high is not None and not of_all_searches:
            yield estimate(run.remaining_low, run.remaining_high, run.chance, run.recall_target)


def stopping_test(target: float, p_value: float | None, *, of_all_searches: bool = False) -> Sentence:
    if p_value is None:
        return say("no_test", "There was too little evidence to apply a stopping rule.")
    return say(
        "test",
        "A statistical stopping test ({callaghan})"
        + (", applied to this and the previous version together, " if of_all_searches else " ")
        + ("rejected" if p_value < SIGNIFICANCE else "did not reject")
        + " a recall below {target:%} ({p_value:p}).",
        callaghan=CALLAGHAN_2020,
        target=target,
        p_value=p_value,
    )


def estimate(low: int, high: int, chance: float | None, target: float) -> Sentence:
    """An exclusion with no chance was made under the estimate of release 1.0.0, which fitted no curve."""
    left = f"{'{high}' if low == high else '{low} to {high}'} relevant {{high:record|records}} remained"
    return say(
        "estimate",
        f"From the recent rate of relevant records, Winnow estimated that {left}."
        if chance is None
        else f"From a curve fitted to the falling rate of relevant records, Winnow estimated that {left} "
        "({level:%} prediction interval), and that the probability of a recall of at least {target:%} was "
        "{chance:chance}.",
        low=low,
        high=high,
        level=2 * CHANCE_TO_STOP - 1,
        target=target,
        chance=chance,
    )


def _committee(run: MachineRun) -> Iterator[Sentence]:
    if not (found := committee_evidence(run)):
        return
    yield say(
        "committee",
        "The committee had {voters} voters, each made of support vector machines for titles, abstracts and "
        "keywords, and it decided by majority ({wallace}).",
        voters=found.voters,
        wallace=WALLACE_2012,
    )
    if not found.trainings:
        yield say("committee_unknown", "What it had learnt from, and how well, was not recorded.")
    else:
        last, times = found.trainings[-1], len(found.trainings)
        yield say(
            "committee_training",
            "It had been trained {times}on {relevant} relevant and {irrelevant} irrelevant records.",
            times=clause("{trainings} times, most recently " if times > 1 else "", trainings=times),
            relevant=last.relevant,
            irrelevant=last.irrelevant,
        )
        if last.kept is None:
            yield say("committee_untested", "These were too few to test it on.")
        else:
            yield say(
                "committee_test",
                "In a cross-validation on those, it kept {kept} of the {relevant} relevant records for "
                "reading ({share:.1%}).",
                kept=last.kept,
                relevant=last.relevant,
                share=last.kept / max(last.relevant, 1),
            )
    yield say("committee_no_test", "No stopping test supported this exclusion.")


def _since(run: MachineRun, still: int, own: int) -> Iterator[Sentence]:
    if day := undone_at(run):
        yield say(
            "undone",
            "This exclusion was undone on {day}, which returned its unread records to screening.",
            day=day,
        )
    elif still < own:
        yield say(
            "still_excluded",
            "Of the records excluded then, {records} {records:remains|remain} excluded by automation.",
            records=still,
        )
