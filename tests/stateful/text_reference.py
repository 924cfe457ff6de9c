"""The numbers that the methods text must state, by kind of sentence. None of the product's code is used."""

from collections import Counter, defaultdict
from itertools import combinations
from math import comb
from typing import NamedTuple

from tests.stateful.reference import RULING
from tests.stateful.report_reference import OPEN

NOT_INDEPENDENT = ("maybe", "conflict", "recheck")


class Between(NamedTuple):
    """For a number that depends on which of a member's several votes on a citation counts as their first."""

    low: int
    high: int

    def holds(self, number):
        return self.low <= number <= self.high


class Figures:
    def __init__(self):
        self.sentences = defaultdict(list)  # each kind's, in order
        self.bounds = {}  # by kind and figure, for its sum over all sentences

    def say(self, kind, **figures):
        self.sentences[kind].append(figures)

    def if_any(self, kind, **figures):
        if any(figures.values()):
            self.say(kind, **figures)


def to_screen(record):
    """The citations of this version of the review."""
    earlier = record.earlier()
    return {pk for pk in record.abstracts.pool() if earlier.get(pk, "undecided") == "undecided"}


def only_in_bulk(stage, citations):
    return {pk for pk in citations if (acts := stage.standing(pk).values()) and all(a.in_bulk for a in acts)}


def searches(record):
    told, abstracts, current = Figures(), record.abstracts, record.current_searches()
    if record.versions:
        previous = record.versions[-1]
        told.say("update", studies=previous.studies, reports=[*previous.outcomes.values()].count("relevant"))
    sizes, ways, known = defaultdict(list), Counter(), 0
    for search in current:
        records, first = record.records_of(search)
        stated = search.duplicates_removed + search.removed_for_other_reasons
        sizes["other_methods" if search.column else "searches"].append(len(records) + stated)
        ways["before_import"] += search.duplicates_removed
        ways["merged"] += len(records - first)
        known += sum(abstracts.primary(pk) in record.earlier() for pk in records)
    for kind, each in sizes.items():
        parts = {"searches": sorted(each)} if len(each) > 1 else {}
        told.say(kind, identified=sum(each), **parts, **({"count": len(each)} if kind == "searches" else {}))
    told.if_any("left_undecided", records=len(to_screen(record) & record.earlier().keys()))
    told.if_any("duplicates", duplicates=ways.total(), **+ways)
    told.if_any("known", records=known)
    told.if_any("removed_for_other_reasons", records=sum(each.removed_for_other_reasons for each in current))
    pairs = {frozenset(map(abstracts.primary, pair)) for pair in record.kept_apart}
    pairs = [pair for pair in pairs if len(pair & {*abstracts.pool()}) == 2 and pair & to_screen(record)]
    told.if_any("kept_apart", pairs=len(pairs))
    corrected = {pk for pk, time in record.corrected.items() if record.is_recent(time)}
    told.if_any("corrected", records=len(corrected - abstracts.undone))
    return told


def screening(record):
    told, citations = Figures(), to_screen(record)
    _pilots(told, record)
    _people(told, record.abstracts, citations)
    _order(told, record, citations)
    _runs(told, record, citations)
    for check in record.checks:
        if record.is_recent(check.time):
            _check(told, record, check, citations)
    _ending(told, record, citations)
    return told


def assessment(record):
    told = Figures()
    if not record.is_counted():
        return told
    _people(told, record.full_texts, record.sought() & {*record.full_texts.pool()})
    outcomes = Counter(map(record.outcome, record.sought()))
    for state in ("not_retrieved", "awaiting_classification", "ongoing"):
        told.if_any(state, reports=outcomes[state])
    told.if_any("unsettled", records=outcomes["unassessed"])
    included = record.included()
    before = [pk for pk, then in record.earlier().items() if then == "relevant"]
    total = {"total": len(record.studies(included))} if record.versions else {}
    studies = len(record.studies(included) - record.studies(before))
    told.say("included", reports=outcomes["relevant"], studies=studies, **total)
    return told


def _own_votes(standing):
    return {who: act for who, act in standing.items() if who != RULING and act.label and not act.in_bulk}


def pilot_votes(abstracts, pilot):
    return {pk: votes for pk in pilot.citations if (votes := _own_votes(abstracts.own(pk)))}


def _pilots(told, record):
    agreed, pairs = Between(0, 0), Between(0, 0)
    for pilot in record.pilots:
        votes = pilot_votes(record.abstracts, pilot) if pilot.votes is None else pilot.votes
        if votes and record.is_recent(pilot.time):
            part = {"screened": len(votes)} if len(votes) < len(pilot.citations) else {}
            told.say("pilot", reviewers=len(set().union(*votes.values())), drawn=len(pilot.citations), **part)
            cast = [[record.abstracts.ever_cast([pk], who) for who in votes[pk]] for pk in votes]
            agreed, pairs = map(_sum, zip((agreed, pairs), _agreement(cast), strict=True))
    told.bounds |= {("pilot_agreement", "agreed"): agreed, ("pilot_agreement", "pairs"): pairs}


def _sum(bounds):
    return Between(sum(low for low, _ in bounds), sum(high for _, high in bounds))


def _independent(cast):
    chosen = [act.given in NOT_INDEPENDENT for act in cast]
    return Between(not any(chosen), not all(chosen))


def _agreement(citations):
    """From every vote that each reader of each citation has cast on it."""
    agreed, pairs = [], []
    for readers in citations:
        for one, other in combinations(readers, 2):
            surely, perhaps = map(min, _independent(one), _independent(other))
            mine, theirs = ({act.label for act in cast} for cast in (one, other))
            pairs.append((surely, perhaps))
            agreed.append((surely and len(mine | theirs) == 1, perhaps and bool(mine & theirs)))
    return _sum(agreed), _sum(pairs)


def _people(told, stage, citations):
    votes = {pk: own for pk in citations if (own := _own_votes(stage.standing(pk)))}
    by_member = Counter(who for own in votes.values() for who in own)
    shared = [pk for pk in votes if len(votes[pk]) > 1]
    if len(by_member) > 1:
        told.say("readers", reviewers=len(by_member), records=len(votes), members=sorted(by_member.values()))
        if 0 < len(shared) < len(votes):
            told.say("readers_each", twice=len(shared), once=len(votes) - len(shared))
    else:
        told.if_any("readers", records=len(votes))
    for kind, given in (("routed", {"maybe"}), ("recheck", {"conflict", "recheck"})):
        told.if_any(kind, records=sum(any(a.given in given for a in own.values()) for own in votes.values()))

    cast = [[stage.ever_cast(stage.cluster(pk), who) for who in votes[pk]] for pk in shared]
    told.bounds["agreement", "agreed"], told.bounds["agreement", "pairs"] = _agreement(cast)
    each = [own for readers in cast for own in readers]
    told.bounds["revised", "votes"] = Between(0, sum(len({act.label for act in own}) > 1 for own in each))
    told.bounds["partly_blind", "votes"] = Between(0, _sum([*map(_independent, each)]).high)

    ways = Counter()
    for pk in citations:
        if ruling := (standing := stage.standing(pk)).pop(RULING, None):
            sides = [act for act in standing.values() if act.label != "maybe"]
            verdicts = {(act.label, stage.reasons_conflict and act.reason) for act in sides}
            ways[ruling.given or ("by_lead" if len(verdicts) > 1 else "other")] += 1
    told.if_any("ruled", records=ways.pop("other", 0))
    told.if_any("resolved", records=ways.total(), **ways)

    unread = only_in_bulk(stage, citations)
    excluded = sum(all(act.label == "irrelevant" for act in stage.standing(pk).values()) for pk in unread)
    told.if_any("in_bulk", records=len(unread), excluded=excluded, kept=len(unread) - excluded)
    partly = [pk for pk in citations - unread if any(act.in_bulk for act in stage.standing(pk).values())]
    told.if_any("partly_in_bulk", records=len(partly))


def _order(told, record, citations):
    stage, piloted, served = record.abstracts, {pk for each in record.pilots for pk in each.citations}, []
    for pk in citations:
        cast = [
            act for who in _own_votes(stage.standing(pk)) for act in stage.ever_cast(stage.cluster(pk), who)
        ]
        surely = bool(cast) and pk not in piloted and all(act.given == "lease" for act in cast)
        served.append((surely, any(act.given in ("lease", "pilot") for act in cast)))
    told.bounds["order", "orders"] = _sum(served)


def evidence(record):
    """What an exclusion by machine rests on. One that a missing vote may yet keep is not screened."""
    stage = record.abstracts
    # A record of the previous version that is open again must be screened too.
    citations = to_screen(record) | record.having({*stage.pool()}, *OPEN)
    read = citations - record.having(citations, "unscreened", "machine_excluded")
    read -= only_in_bulk(stage, citations)
    read -= {
        pk
        for pk in record.having(read, "awaiting_vote")
        if all(act.label == "irrelevant" for act in stage.standing(pk).values())
    }
    read -= {  # first read for the previous version, so no evidence about the new searches
        pk
        for pk in record.having(read, "relevant", "irrelevant")
        for who, act in stage.standing(pk).items()
        if not all(record.is_recent(each.time) for each in [act, *stage.ever_cast(stage.cluster(pk), who)])
    }
    return {"records": len(read), "found": len(record.having(read, "relevant"))}


def _runs(told, record, citations):
    unread, earlier = record.having(citations, "machine_excluded"), {*record.abstracts.pool()} - citations
    rounds = {search.round for search in record.searches.values() if record.standing_imports(search)}
    for run in record.runs:
        still = sum(record.abstracts.by_machine[pk] is run for pk in unread)
        if not (still or record.is_recent(run.time)):
            continue
        part = {"earlier": len(run.citations & earlier)} if run.citations & earlier else {}
        told.say("exclusion", records=len(run.citations), **part)
        if run.by_committee:
            told.say("committee", voters=11)
        elif record.is_recent(run.time) or len(rounds) == 1:  # or else it weighed two versions together
            told.say("screened_by_then", **run.evidence)
        if run.undone:
            told.say("undone")
        elif still < len(run.citations - earlier):
            told.say("still_excluded", records=still)


def _check(told, record, check, citations):
    stage, outcomes = record.abstracts, []
    for pk, run in check.draws.items():
        end = min(filter(None, [run.undone, check.replaced]), default=None)
        primary = stage.primary(pk)
        read = [each for each in {pk, primary} if _was_read(stage, each, check.time, end)]
        if primary not in stage.undone and (read or pk == primary):
            outcomes.append(any(_may_be_relevant(stage, each) for each in read) if read else None)
    size = {"size": len(check.draws)} if len(check.draws) < len(check.drawn_from) else {}
    told.say("check", excluded=len(check.drawn_from), **size)
    has_ended = check.replaced or any(run.undone for run in check.draws.values())
    state = "finished" if None not in outcomes else "abandoned" if has_ended else "under_way"
    read, finds = len(outcomes) - outcomes.count(None), outcomes.count(True)
    told.say(f"check_{state}", read=read, **({"relevant": finds} if finds else {}))
    if state != "finished" or has_ended or not 0 < read < len(check.drawn_from):
        return
    # Exclusions that have gone with their import may be left out of those that it drew from.
    kept = [pk for pk in check.drawn_from if stage.primary(pk) not in stage.undone]
    fewest, most = (_most_missed(len(among), read, finds) for among in (kept, check.drawn_from))
    told.bounds["most_missed", "records"] = Between(fewest, most)
    in_bulk = only_in_bulk(stage, citations)
    unread = record.having(citations, "machine_excluded") | in_bulk
    found = len(record.having(citations, "relevant") - in_bulk)
    uncovered = record.having(unread, "machine_excluded", "irrelevant") - check.drawn_from
    if found and not uncovered and not record.having(citations, "unscreened"):
        told.bounds["least_recall", "recall"] = Between(0, found / (found + min(fewest, len(unread))))


def _was_read(stage, citation, start, end):
    for who, act in stage.standing(citation).items():
        times = [each.time for each in stage.ever_cast(stage.cluster(citation), who) if each.time > start]
        if not act.in_bulk and (not end or min([act.time, *times]) < end):
            return True
    return False


def _may_be_relevant(stage, citation):
    if (status := stage.status(citation)) in ("relevant", "irrelevant"):
        return status == "relevant"
    return any(act.label != "irrelevant" for act in stage.standing(citation).values())


def _most_missed(excluded, read, finds):
    """The most with which so few finds still have a chance of one in twenty."""

    def is_plausible(relevant):
        ways = sum(comb(relevant, k) * comb(excluded - relevant, read - k) for k in range(finds + 1))
        return 20 * ways >= comb(excluded, read)

    return max(missed for missed in range(excluded - read + 1) if is_plausible(finds + missed))


def _ending(told, record, citations):
    stage = record.abstracts
    told.if_any("unscreened", records=len(record.having(citations, "unscreened")))
    if citations and all(any(not act.in_bulk for act in stage.standing(pk).values()) for pk in citations):
        told.say("all_read")
    told.if_any("unsettled", records=len(record.having(citations, *OPEN)))
    earlier = {*stage.pool()} - citations
    again = [pk for pk in earlier if any(record.is_recent(act.time) for act in stage.standing(pk).values())]
    told.if_any("decided_again", records=len(again), relevant=len(record.having(again, "relevant")))
    for status in ("machine_excluded", "unscreened"):
        told.if_any(f"earlier_{status}", records=len(record.having(earlier, status)))
    new = citations - record.earlier().keys()
    by_machine = Counter(by_machine=len(record.having(new, "machine_excluded")))
    by_people = len(record.having(new, "irrelevant"))
    told.if_any("outcome", by_people=by_people, sought=len(record.sought()), **+by_machine)
