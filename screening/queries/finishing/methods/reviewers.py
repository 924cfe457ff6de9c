"""Who decided what in a stage, and how."""

from collections.abc import Iterator

import numpy as np

from screening.models.decisions import Origin
from screening.queries.deciding.resolutions import resolutions
from screening.queries.finishing.methods import agreement
from screening.queries.finishing.methods.text import Sentence, broken_down, clause, say
from screening.queries.finishing.methods.work import Work
from screening.rules.consensus import Label
from screening.stages import ABSTRACTS


def sentences(work: Work) -> Iterator[Sentence]:
    noun = "record" if work.stage is ABSTRACTS else "full text"
    yield from _readers(work, noun)
    yield from agreement.sentences(work)
    yield from _passed_on(work, noun)
    yield from _resolutions(work, noun)
    yield from _unread(work, noun)


def _readers(work: Work, noun: str) -> Iterator[Sentence]:
    if not (records := int((work.readers > 0).sum())):
        return
    by_member = work.votes.by_member()
    members = work.lead.project.members.select_related("user").in_bulk()
    verb = "screened" if work.stage is ABSTRACTS else "assessed"
    if len(by_member) == 1:
        yield say(
            "readers",
            f"One reviewer ({{name}}) {verb} {{records:{noun}}}.",
            name=str(members[int(work.votes.member[0])]),
            records=records,
        )
        return
    yield say(
        "readers",
        f"In all, {{reviewers}} reviewers {verb} {{records:{noun}}} ({{members}}).",
        reviewers=len(by_member),
        records=records,
        members=[
            clause("{records} by {name}", name=str(members[pk]), records=count)
            for pk, count in by_member.most_common()
        ],
    )
    twice = int((work.readers > 1).sum())
    two = "two" if work.readers.max() == 2 else "two or more"
    if twice in (0, records):
        wording = f"Each was read by {two} reviewers." if twice else "Each was read by one reviewer."
    else:
        wording = f"Of these, {{twice}} {{twice:was|were}} read by {two} reviewers and {{once}} by one."
    yield say("readers_each", wording, twice=twice, once=records - twice)


def _passed_on(work: Work, noun: str) -> Iterator[Sentence]:
    votes = work.votes.where(~work.votes.second_look)
    for origin, wording in (
        (Origin.ROUTED, "because the first reader was unsure"),
        (Origin.RECHECK, "to check a decision or a disagreement"),
    ):
        if count := len(np.unique(votes.citation[votes.having(origin)])):
            yield say(
                origin.value, f"Another reviewer was given {{records:{noun}}} {wording}.", records=count
            )


def _resolutions(work: Work, noun: str) -> Iterator[Sentence]:
    ruled = resolutions(work.stage, work.lead.project, work.citations)
    ways = {
        "by_consensus": "by consensus of the reviewers",
        "by_third_reviewer": "by a third reviewer",
        "by_lead": "by a review lead",
    }
    if counts := {way: count for way in ways if (count := getattr(ruled, way))}:
        yield say(
            "resolved",
            f"Disagreement on {{records:{noun}}} was resolved{{ways}}.",
            records=sum(counts.values()),
            ways=broken_down(counts, ways),
        )
    if ruled.other_rulings:
        yield say(
            "ruled",
            f"A review lead made the final decision on {{records:{'other ' if counts else ''}{noun}}}.",
            records=ruled.other_rulings,
        )


def _unread(work: Work, noun: str) -> Iterator[Sentence]:
    if imported := int(work.imported.sum()):
        also = int((work.imported & work.read).sum())
        yield say(
            "imported",
            f"Decisions on {{records:{noun}}} were imported from work done elsewhere"
            + (", and {also_read} of these {also_read:was|were} also read in Winnow." if also else "."),
            records=imported,
            also_read=also,
        )
    if unread := int(work.only_in_bulk.sum()):
        kept = int((work.only_in_bulk & work.with_standing(~work.standing.labelled(Label.IRRELEVANT))).sum())
        yield say(
            "in_bulk",
            f"Decisions on {{records:{noun}}} were made in bulk, for a whole list at once, with no record "
            "that anyone read them ({excluded} to exclude and {kept} to keep).",
            records=unread,
            excluded=unread - kept,
            kept=kept,
        )
    if partly := int(work.with_bulk_vote.sum()) - unread:
        others = f"other {noun}" if unread else noun
        yield say(
            "partly_in_bulk",
            f"Votes cast in bulk on {{records:{others}}} are not counted as readings.",
            records=partly,
        )
