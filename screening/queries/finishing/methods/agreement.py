"""How far the reviewers agreed before any discussion, and whether they saw each other's votes."""

from collections.abc import Iterator
from typing import Any

from screening.queries.deciding.agreement import TeamAgreement, agreement_among, agreement_of
from screening.queries.finishing.methods.blindness import blindness
from screening.queries.finishing.methods.references import COHEN_1960
from screening.queries.finishing.methods.text import Sentence, clause, say
from screening.queries.finishing.methods.work import Work
from screening.stages import ABSTRACTS


def sentences(work: Work) -> Iterator[Sentence]:
    yield from _blinding(work)
    agreed = agreement_of(work.lead.project, work.own_rows.where(work.own_rows.on(work.shared)))
    if agreed.overall.compared:
        yield say(
            "agreement",
            "Before any vote was revised, the reviewers agreed in {share}.",
            share=_share(agreed, "" if work.stage is ABSTRACTS else " on inclusion"),
        )
    if agreed.changed:
        yield say("revised", "They later changed {votes} of these first votes.", votes=agreed.changed)


def in_pilot(work: Work, rows: list[Any]) -> Iterator[Sentence]:
    if (agreed := agreement_among(work.lead.project, rows)).overall.compared:
        yield say("pilot_agreement", "They agreed in {share}.", share=_share(agreed))


def _share(agreed: TeamAgreement, subject: str = "") -> Sentence:
    overall = agreed.overall
    pooled = ", pooled over pairs of reviewers" if len(agreed.pairs) > 1 else ""
    return clause(
        "{agreed} of {pairs:pair} of first votes{subject} ({share:.1%}"
        + (")" if overall.kappa is None else f"; kappa {{kappa:.2f}}{pooled}; {{cohen}})"),
        subject=clause(subject),
        agreed=overall.agreed,
        pairs=overall.compared,
        share=overall.agreed / overall.compared,
        kappa=overall.kappa,
        cohen=COHEN_1960,
    )


def _blinding(work: Work) -> Iterator[Sentence]:
    project = work.lead.project
    cast = blindness(work)
    seen = sum(cast.not_blind.values())
    if cast.blind and not seen:
        yield say("blind", "Each reviewer voted independently, with the others' votes hidden.")
    elif cast.blind:
        members = project.members.filter(pk__in=cast.not_blind).select_related("user").order_by("pk")
        yield say(
            "partly_blind",
            "Where there was more than one reader, {blind} of {votes} first votes were cast with the "
            "others' votes hidden. The other {not_blind} {not_blind:was|were} cast by {members}, who could "
            "have seen them.",
            blind=cast.blind,
            votes=cast.blind + seen,
            not_blind=seen,
            members=[str(member) for member in members],
        )
    elif seen:
        yield say("not_blind", "The reviewers could see each other's votes.")
