"""A methods paragraph that says what a project really did."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from django.db.models import Q

from learning.options import Ordering, Solver
from learning.stopping.hypergeometric import SIGNIFICANCE
from screening import __version__
from screening.models.decisions import DecisionKind, Origin
from screening.models.full_texts import FullTextState, sought, to_assess
from screening.models.projects import Membership, Project, Role
from screening.models.stopping import MachineRun, Scope
from screening.queries.deciding.agreement import TeamAgreement, pooled_decisions, team_agreement
from screening.queries.finishing.machine import CheckReport, with_status
from screening.queries.finishing.sequence import Entry
from screening.queries.finishing.stopping import Advice, advice
from screening.queries.finishing.timeline import Period, periods, ranking_choice, value_at
from screening.queries.full_text.studies import studies
from screening.rules.consensus import SETTLED, Status
from screening.rules.wording import counted, listed, p_is, percent
from screening.stages import ABSTRACTS, FULL_TEXTS

ORDERS: dict[str, str] = {
    Ordering.RELEVANCE: "in order of predicted relevance",
    Ordering.RANDOM: "in random order",
    Ordering.UNCERTAINTY: "by uncertainty sampling",
    Ordering.COFEATURE: "by CoFeature active learning",
    Ordering.COFEATURE_CWSVM: "by CoFeature active learning with a CW-SVM as second view",
    Ordering.VALUE_PER_SECOND: "by predicted value per second of reading",
}
SET_ASIDE = {
    FullTextState.AWAITING_CLASSIFICATION: "awaited classification",
    FullTextState.ONGOING: "described ongoing research",
}
TEST = "the stopping test of Callaghan and Müller-Hansen (2020)"


def methods_paragraph(lead: Membership) -> str:
    project, advised = lead.project, advice(lead)
    entries = advised.sequence.entries
    sentences = [
        f"Titles and abstracts were screened in Winnow, version {__version__}.",
        *_people(lead),
        *_ranking(project, [entry for entry in entries if entry.served]),
        *_ending(project, advised),
        *_check(advised.checked),
        *_full_texts(lead),
    ]
    return " ".join(sentences)


def _in_force(history: list[Period], times: Iterable[datetime]) -> list[Any]:
    """The values under which something was screened, in the order first used. Needs at least one time."""
    if len(history) == 1:
        return [history[0].value]
    return list(dict.fromkeys(value_at(history, time) for time in times))


def _people(lead: Membership) -> Iterator[str]:
    project = lead.project
    standing = pooled_decisions(ABSTRACTS, project).standing()
    here = standing.exclude(origin=Origin.IMPORTED)
    votes = here.filter(kind=DecisionKind.VOTE)
    if cast := list(votes.values_list("citation", "member")):
        votes_each = Counter(citation for citation, _ in cast).values()
        reviewers, twice = len({member for _, member in cast}), sum(count > 1 for count in votes_each)
        screened = f"{counted(reviewers, 'reviewer')} screened {counted(len(votes_each), 'record')}"
        if not twice:
            yield f"In all, {screened}{', one reviewer for each' if reviewers > 1 else ''}."
        else:
            each = "each" if twice == len(votes_each) else f"{twice:,} of them"
            times = votes.values_list("created_at", flat=True)
            blind = all(_in_force(periods(project, "blind", project.blind), times))
            manner = ", with others' decisions hidden while screening" if blind else ""
            yield f"In all, {screened}, {each} by at least two reviewers{manner}."
            yield from _agreement(team_agreement(ABSTRACTS, lead))
    if rulings := here.filter(kind=DecisionKind.RULING).count():
        yield f"A review lead made the final decision on {counted(rulings, 'record')}."
    if imported := standing.filter(origin=Origin.IMPORTED).values("citation").distinct().count():
        yield f"Decisions on {counted(imported, 'record')} were imported from earlier screening."


def _full_texts(lead: Membership) -> Iterator[str]:
    """Work on a report that is no longer sought, or has been set aside with a state, counts nowhere."""
    project = lead.project
    standing, made_here = pooled_decisions(FULL_TEXTS, project).standing(), ~Q(origin=Origin.IMPORTED)
    votes = standing.filter(made_here, kind=DecisionKind.VOTE)
    if cast := list(votes.values_list("citation", "member", "created_at")):
        votes_each = Counter(citation for citation, _, _ in cast).values()
        voters, twice = {member for _, member, _ in cast}, sum(count > 1 for count in votes_each)
        assessed = f"{counted(len(voters), 'reviewer')} assessed {counted(len(votes_each), 'full text')}"
        if not twice:
            yield f"In Winnow, {assessed}{', one reviewer for each' if len(voters) > 1 else ''}."
        else:
            each = "each" if twice == len(votes_each) else f"{twice:,} of them"
            manner = _blinding(project, voters, [time for _, _, time in cast])
            yield f"In Winnow, {assessed}, {each} by at least two reviewers{manner}."
            yield from _agreement(team_agreement(FULL_TEXTS, lead, made_here), " on inclusion")
    if rulings := standing.filter(made_here, kind=DecisionKind.RULING).count():
        yield f"A review lead made the final decision on {counted(rulings, 'full text')}."
    if imported := standing.exclude(made_here).values("citation").distinct().count():
        yield f"Decisions on {counted(imported, 'full text')} were imported from earlier assessment."
    if not standing.exists():
        return
    for state, wording in SET_ASIDE.items():
        if count := project.full_texts.filter(sought(), state=state).count():
            yield f"A further {counted(count, 'report')} {wording}."
    if unsettled := project.full_texts.filter(to_assess()).exclude(status__in=SETTLED).count():
        yield f"No final decision has yet been made on {counted(unsettled, 'full text')}."
    if any(len(study.included) > 1 for study in studies(lead)):
        yield "Reports of the same study were linked, and counted as one study."


def _blinding(project: Project, voters: set[int], times: list[datetime]) -> str:
    """A lead can look at anyone's decision, even in a blind project."""
    if not all(_in_force(periods(project, "blind", project.blind), times)):
        return ""
    were_leads = project.events.filter(Q(details__role=Role.LEAD) | Q(details__old=Role.LEAD))
    leads = project.members.filter(
        Q(role=Role.LEAD) | Q(user__in=were_leads.values("subject")), pk__in=voters
    )
    if (count := leads.count()) == len(voters):
        return ""
    return ", with others' decisions hidden" + (
        f" from all of them but {counted(count, 'review lead')}" if count else ""
    )


def _agreement(agreement: TeamAgreement, subject: str = "") -> Iterator[str]:
    overall = agreement.overall
    if overall.percent is not None:
        kappa = "" if overall.kappa is None else f" (Cohen's kappa {overall.kappa:.2f})"
        pairs = counted(overall.compared, "pair")
        yield f"They agreed on {percent(overall.percent / 100)} of {pairs} of first votes{subject}{kappa}."


def _ranking(project: Project, served: list[Entry]) -> Iterator[str]:
    orders = Counter(entry.ordering for entry in served)
    if len(orders) == 1:
        yield f"Records were presented {ORDERS[served[0].ordering]}."
    elif orders:
        parts = [f"{ORDERS[ordering]} ({counted(count, 'record')})" for ordering, count in orders.items()]
        yield f"Records were presented {listed(parts)}."
    if not (times := [entry.at for entry in served if entry.ordering != Ordering.RANDOM]):
        return
    semantic = _in_force(ranking_choice(project, "semantic"), times)
    embeddings = f", with sentence embeddings{'' if all(semantic) else ' for part of the screening'}"
    yield (
        "The ranking came from bagged, undersampled linear support vector machines over titles, abstracts "
        f"and keywords{embeddings if any(semantic) else ''}, retrained as decisions were made."
    )
    if terms := project.terms.filter(created_at__lt=times[-1]).count():
        forms = listed(_in_force(ranking_choice(project, "form"), times))
        exact = _in_force(ranking_choice(project, "solver"), times) == [Solver.CVXOPT]
        yield (
            f"The team labelled {counted(terms, 'term')}, which constrained the weights (CW-SVM with {forms} "
            f"constraints{', solved with CVXOPT' if exact else ''}; Wallace 2012)."
        )


def _ending(project: Project, advised: Advice) -> Iterator[str]:
    screened = advised.sequence
    if screened.inherited:
        yield "Recall refers to the records from the new searches."
    excluded = with_status(project, Status.MACHINE_EXCLUDED)
    for run in project.machine_runs.all():
        if run.stands and run.excluded:
            still = run.exclusions.filter(decision__current=True, decision__citation__in=excluded).count()
            since = f" ({still:,} of them remain so excluded)" if still < run.excluded else ""
            yield from _exclusion(run, counted(run.excluded, "unread record") + since)
    if unscreened := len(screened.unread) - screened.by_machine:
        yield f"Screening left {counted(unscreened, 'record')} unread."
        remaining = advised.remaining
        yield from _evidence(
            advised.recall_target,
            advised.test.p_value if advised.test else None,
            (remaining.low, remaining.high) if remaining else None,
        )
    elif screened.entries and not screened.by_machine:
        yield "Every record was read."
    if advised.open_cases:
        yield f"No final decision has yet been made on {counted(advised.open_cases, 'record')}."


def _exclusion(run: MachineRun, records: str) -> Iterator[str]:
    if run.scope == Scope.EARLIER:
        yield f"An earlier review had used automation to exclude {records}."
    elif run.scope == Scope.COMMITTEE:
        yield (
            "New records were classified by a committee of eleven bagged, three-view support vector machines "
            f"trained on the earlier decisions (Wallace 2012), which excluded {records}."
        )
    else:
        under = (
            f" with a predicted probability of relevance under {percent(run.threshold)}"
            if run.threshold
            else ""
        )
        yield f"After {run.screened:,} had been screened, automation excluded {records}{under}."
        low, high = run.remaining_low, run.remaining_high
        yield from _evidence(
            run.recall_target, run.p_value, None if low is None or high is None else (low, high)
        )


def _evidence(target: float, p_value: float | None, remaining: tuple[int, int] | None) -> Iterator[str]:
    if p_value is None:
        yield "No stopping rule was applied."
        return
    outcome = "rejected" if p_value < SIGNIFICANCE else "did not reject"
    yield f"At that point {TEST} {outcome} a recall below {percent(target)} ({p_is(p_value)})."
    if remaining:
        low, high = remaining
        yield f"Winnow estimated, with no guarantee, that {low:,} to {high:,} relevant records remained."


def _check(report: CheckReport | None) -> Iterator[str]:
    if not report or not report.read:
        return
    excluded = f"the {counted(report.check.excluded, 'record')} first excluded by automation"
    read = (
        f"all {excluded}"
        if report.read == report.check.excluded
        else f"{report.read:,} of {excluded}, drawn at random,"
    )
    yield f"A reviewer read {read} and marked {report.relevant:,} as relevant or possibly relevant."
    if report.is_complete and report.least_recall is not None and report.most_missed:
        yield f"With 95% confidence, that check puts recall at or above {percent(report.least_recall)}."
