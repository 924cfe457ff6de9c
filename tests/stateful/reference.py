"""What a project's decisions should add up to, in plain Python and with none of the product's code."""

from collections import defaultdict
from itertools import count
from typing import NamedTuple

RULING = "ruling"  # in place of a member's id
INCLUSIVENESS = {"irrelevant": 1, "maybe": 2, "relevant": 3}


class Act(NamedTuple):
    time: int
    citation: int
    label: str = ""  # empty for a withdrawal
    reason: int | None = None
    note: str = ""
    answers: int | None = None  # the member whose maybe it answers


class Reference:
    """Of one stage. The second is given the first, whose citations and merges it shares."""

    def __init__(self, first=None):
        self.first, self.clock = first, first.clock if first else count(1)
        self.acts = defaultdict(lambda: defaultdict(list))  # by citation, then by member or RULING
        self.citations = first.citations if first else []
        self.merged = first.merged if first else {}  # a copy's parent, and when it was merged
        self.needed = 1
        self.marks = {}  # whether a full text was last marked as not retrieved, and when

    def decide(self, citation, who, label, reason=None, note="", answers=None):
        standing = self.standing(citation).get(who)
        if not standing or (standing.label, standing.reason, standing.note) != (label, reason, note):
            self.acts[citation][who].append(Act(next(self.clock), citation, label, reason, note, answers))

    def withdraw(self, citation, who):
        if who in self.standing(citation):
            self.acts[citation][who].append(Act(next(self.clock), citation))

    def undo(self, citation, who):
        standing, own = self.standing(citation).get(who), self._own(citation).get(who)
        if standing == (own if own and own.label else None):
            del self.acts[citation][who][-1:]
        else:  # a merge brought it here
            self.withdraw(citation, who)

    def withdraw_for_good(self, who):
        for acts in self.acts.values():
            acts.pop(who, None)

    def merge(self, copy, into):
        self.merged[copy] = into, next(self.clock)

    def mark(self, citation, set_aside):
        self.marks[citation] = set_aside, next(self.clock)

    def is_set_aside(self, citation):
        """A copy's mark counts for its primary, unless one with no mark has a decision of its own."""
        marks = defaultdict(lambda: (False, 0), self.marks)
        copies = [] if citation in self.merged else self.copies(citation)
        heard = [
            citation,
            *(pk for pk in copies if marks[citation][1] < max(self.merged[pk][1], marks[pk][1])),
        ]
        unmarked = [pk for pk in heard if not marks[pk][0]]
        assessed = any(act.citation == pk for pk in unmarked for act in self.standing(pk).values())
        return unmarked != heard and not assessed

    def pool(self):
        """The citations that are eligible."""
        if self.first:
            return [
                pk
                for pk in self.first.pool()
                if self.first.status(pk) == "relevant" and not self.is_set_aside(pk)
            ]
        return [pk for pk in self.citations if pk not in self.merged]

    def copies(self, citation):
        found, parents = [], [citation]
        while parents := sorted(pk for pk, (parent, _) in self.merged.items() if parent in parents):
            found += parents
        return found

    def standing(self, citation):
        """The decisions that count on a citation, by who made them."""
        own = self._own(citation)
        standing = {who: act for who, act in own.items() if act.label}
        copies = [] if citation in self.merged else self.copies(citation)

        def overtaken(who, copy, act):
            return who in own and own[who].time > max(self.merged[copy][1], act.time)

        for copy in copies:
            for who, act in self._own(copy).items():
                rival = INCLUSIVENESS[standing[who].label] if who in standing else 0
                if act.label and not overtaken(who, copy, act) and INCLUSIVENESS[act.label] > rival:
                    standing[who] = act
        ruling = standing.get(RULING)
        for who, vote in list(standing.items()) if ruling and ruling.label == "irrelevant" else []:
            ruled_there = self._own(vote.citation).get(RULING, Act(0, 0)).label
            cause = next((pk for pk in copies if pk in (vote.citation, ruling.citation)), None)
            if who == RULING or vote.label == "irrelevant" or ruled_there or not cause:
                continue
            saw_it = vote.citation == citation and vote.time > max(self.merged[cause][1], ruling.time)
            if not saw_it and not overtaken(RULING, cause, vote):
                standing.pop(RULING, None)
        return standing

    def open_maybes(self, citation):
        """The members whose maybe waits for an answer."""
        return self._tally(citation)[1] if self.status(citation) in ("maybe", "awaiting_vote") else set()

    def votes(self, citation):
        definite, unanswered = self._tally(citation)
        return len(definite) + len(unanswered)

    def status(self, citation):
        if ruling := self.standing(citation).get(RULING):
            return ruling.label
        definite, unanswered = self._tally(citation)
        if self.votes(citation) < self.needed:
            return "awaiting_vote" if self.votes(citation) else "unscreened"
        reasons = {act.reason for act in self.standing(citation).values()}
        if len(set(definite)) > 1 or (self.first and len(reasons) > 1):
            return "conflict"
        return "maybe" if unanswered else definite[0]

    def _tally(self, citation):
        votes = [
            (act.answers or who, act.label) for who, act in self.standing(citation).items() if who != RULING
        ]
        answered = {who for who, label in votes if label != "maybe"}
        return [label for _, label in votes if label != "maybe"], {who for who, _ in votes} - answered

    def _own(self, citation):
        return {who: acts[-1] for who, acts in self.acts[citation].items() if acts}
