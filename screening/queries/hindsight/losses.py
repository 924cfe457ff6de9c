"""What each stopping rule would have left unread, among the studies that the team went on to find."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from screening import access
from screening.models.full_texts import to_assess
from screening.models.projects import Membership
from screening.queries.columns import ids_of
from screening.queries.finishing.first_decisions import first_decisions
from screening.queries.finishing.sequence import Sequence, sequence
from screening.queries.finishing.stopping import recall_target
from screening.queries.full_text.studies import StudyReports, included_studies
from screening.queries.hindsight.places import How, Place, places
from screening.queries.hindsight.stops import Replay, Rule, Stop
from screening.queries.lookups.key_papers import checked
from screening.rules.consensus import Status
from screening.rules.wording import counted, listed


@dataclass(frozen=True)
class Paper:
    """An included report, a key paper that the project has, or both."""

    citation_id: int
    title: str
    study: str  # its name, if the report is included
    is_key_paper: bool
    place: Place
    after_stop: list[Rule]  # the rules that had said stop before anyone read it


@dataclass(frozen=True)
class Loss:
    """Of one rule. The counts are of what the team screened after it had said stop."""

    rule: Rule
    stop_after: int | None
    screened_later: int
    relevant: int
    studies: int  # included, with no report that came in time
    reports: int  # included
    key_papers: int
    # Possibly relevant citations with no final decision, and included reports that someone picked.
    uncertain: int

    @property
    def name(self) -> str:
        return "the statistical test" if self.rule == Rule.TEST else "the estimate"


class Verdict(StrEnum):
    NO_STOP = "no_stop"
    LOST = "lost"
    UNCERTAIN = "uncertain"
    NO_EVIDENCE = "no_evidence"
    NONE_LOST = "none_lost"


@dataclass(frozen=True)
class Hindsight:
    sequence: Sequence
    recall_target: float
    losses: list[Loss]
    papers: list[Paper]  # the unread first, and then the latest
    key_papers_missed: int  # the project does not have them

    @property
    def unread(self) -> int:
        return self.sequence.history.unscreened

    @property
    def ranked(self) -> list[int]:
        """The places of the included reports that the ranking brought, in order."""
        own = (each.place for each in self.papers if each.study and each.place.how == How.RANKED)
        return sorted(place.screened_as for place in own if place.screened_as)

    @property
    def included(self) -> int:
        return sum(bool(each.study) for each in self.papers)

    @property
    def key_papers_unread(self) -> int:
        return sum(each.is_key_paper and each.place.how == How.UNREAD for each in self.papers)

    @property
    def verdict(self) -> Verdict:
        if all(each.stop_after is None for each in self.losses):
            return Verdict.NO_STOP
        if any(each.studies for each in self.losses):
            return Verdict.LOST
        if any(each.uncertain for each in self.losses):
            return Verdict.UNCERTAIN
        return Verdict.NONE_LOST if any(each.screened_later for each in self.losses) else Verdict.NO_EVIDENCE

    @property
    def answer(self) -> str:
        """To "Would stopping have lost a study?"."""
        return {
            Verdict.NO_STOP: "No rule has said stop",
            Verdict.LOST: "Yes",
            Verdict.UNCERTAIN: "Not known",
            Verdict.NO_EVIDENCE: "Not known",
            Verdict.NONE_LOST: "None that you found" if self.unread else "No",
        }[self.verdict]

    @property
    def sentence(self) -> str:
        if self.verdict == Verdict.LOST:
            lost = (
                f"{counted(each.studies, 'included study')} by {each.name}"
                for each in self.losses
                if each.studies
            )
            return f"You would have lost {listed(list(lost))}."
        later = max(each.screened_later for each in self.losses)
        uncertain = max(each.uncertain for each in self.losses)
        return {
            Verdict.NO_STOP: "In this replay, neither rule said stop while citations were still unread.",
            Verdict.UNCERTAIN: f"After a rule had said stop, you found {counted(uncertain, 'citation')} "
            "that stopping might have lost.",
            Verdict.NO_EVIDENCE: "You have screened nothing since a rule said stop.",
            Verdict.NONE_LOST: f"You screened {counted(later, 'citation')} after a rule had said stop, "
            "and that added no included study.",
        }[self.verdict]


def hindsight(lead: Membership) -> Hindsight:
    access.require_lead(lead)
    first, target = first_decisions(lead.project), recall_target(lead.project)
    screening = sequence(lead.project, with_inherited=False, first=first)
    replay = Replay(lead.project, first.pool, screening, target)
    stops = {rule: replay.stop(rule) for rule in Rule}

    studies, key_papers = included_studies(lead), checked(lead)
    assessed = lead.project.full_texts.filter(to_assess(lead.project), status=Status.IRRELEVANT)
    excluded = ids_of(assessed)
    included = [
        (study, report) for study in studies for report in study.sought if report.status == "included"
    ]
    names = {report.pk: study.name for study, report in included}
    keys = {each.citation.pk: each.citation.title for each in key_papers if each.citation}
    titles = keys | {report.pk: report.reference.title for _, report in included}
    papers = {}
    for pk, place in places(lead, screening, titles).items():
        study = "" if place.how in (How.WITHHELD, How.INHERITED) else names.get(pk, "")
        after = [rule for rule in Rule if place.screened_as and stops[rule].spared[place.screened_as - 1]]
        if study or pk in keys:
            papers[pk] = Paper(pk, titles[pk], study, pk in keys, place, after)
    return Hindsight(
        screening,
        target,
        [_loss(rule, stops[rule], screening, studies, excluded, papers) for rule in Rule],
        sorted(papers.values(), key=_latest_first),
        key_papers_missed=sum(not each.citation for each in key_papers),
    )


def _latest_first(paper: Paper) -> tuple[bool, int, int]:
    return paper.place.how != How.UNREAD, -(paper.place.screened_as or 0), paper.citation_id


def _loss(
    rule: Rule,
    stop: Stop,
    screening: Sequence,
    studies: list[StudyReports],
    excluded: np.ndarray,
    papers: dict[int, Paper],
) -> Loss:
    screened = screening.screened
    late = {pk: each for pk, each in papers.items() if rule in each.after_stop}
    # Whoever picked a citation might have done so after stopping too.
    lost = {pk for pk, each in late.items() if each.study and each.place.how != How.PICKED}
    kept = screened.citation[stop.spared & (screened.found | screened.unsettled)]
    included = [set(study.included_ids) for study in studies]
    return Loss(
        rule,
        stop.after,
        screened_later=int(stop.spared.sum()),
        relevant=int((stop.spared & screened.found).sum()),
        studies=sum(reports <= lost for reports in included),
        reports=len(lost),
        key_papers=sum(each.is_key_paper for each in late.values()),
        uncertain=int((~np.isin(kept, excluded) & ~np.isin(kept, list(lost))).sum()),
    )
