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
    in_bulk: bool = False
    given: str = ""  # the kind of assignment that brought a vote, or the way in which reviewers made a ruling


class Reference:
    """Of the first stage. FullTexts adds what only the second has."""

    reasons_conflict = False

    def __init__(self):
        self.clock = count(1)
        self.acts = defaultdict(lambda: defaultdict(list))  # by citation, then by member or RULING
        self.cast = defaultdict(list)
        self.by_machine = {}  # the run whose exclusion of a citation stands, under any decision of a person
        self.citations = []
        self.merged = {}  # a copy's parent, and when it was merged
        self.undone = set()  # the citations of imports that were undone
        self.needed = 1

    def decide(self, citation, who, label, reason=None, note="", answers=None, in_bulk=False, given=""):
        """Repeating a decision changes nothing, unless it was made in bulk."""
        old = self.standing(citation).get(who)
        if not old or old.in_bulk or (old.label, old.reason, old.note) != (label, reason, note):
            act = Act(next(self.clock), citation, label, reason, note, answers, in_bulk, given)
            self.acts[citation][who].append(act)
            self.cast[citation, who].append(act)

    def ever_cast(self, citations, who):
        """One at a time. Those that were replaced or undone too."""
        return [act for pk in citations for act in self.cast[pk, who] if not act.in_bulk]

    def withdraw(self, citation, who):
        if who in self.standing(citation):
            self.acts[citation][who].append(Act(next(self.clock), citation))

    def undo(self, citation, who):
        standing, own = self.standing(citation).get(who), self.own(citation).get(who)
        if standing == (own if own and own.label else None):
            del self.acts[citation][who][-1:]
        else:  # a merge brought it here
            self.withdraw(citation, who)

    def withdraw_for_good(self, who):
        for acts in self.acts.values():
            acts.pop(who, None)

    def merge(self, copy, into):
        self.merged[copy] = into, next(self.clock)

    def undo_import(self, citations):
        """In each cluster, the first citation that still stands takes over from those that do not."""
        self.undone.update(citations)
        for old in [pk for pk in self.citations if pk not in self.merged]:
            heir = next((pk for pk in self.cluster(old) if pk not in self.undone), None)
            for pk in self.copies(old) if heir else []:
                if self.merged[pk][0] in self.undone:
                    self.merged[pk] = heir, self.merged[pk][1]
            if heir not in (None, old):
                del self.merged[heir]
                self.merge(old, heir)

    def pool(self):
        """The citations that are eligible."""
        return [pk for pk in self.citations if pk not in self.merged and pk not in self.undone]

    def primary(self, citation):
        return self.primary(self.merged[citation][0]) if citation in self.merged else citation

    def cluster(self, citation):
        """The citations whose work counts for this one."""
        return [citation] if citation in self.merged else [citation, *self.copies(citation)]

    def copies(self, citation):
        found, parents = [], [citation]
        while parents := sorted(pk for pk, (parent, _) in self.merged.items() if parent in parents):
            found += parents
        return found

    def standing(self, citation):
        """The decisions that count on a citation, by who made them."""
        own = self.own(citation)
        standing = {who: act for who, act in own.items() if act.label}
        copies = self.cluster(citation)[1:]

        def overtaken(who, copy, act):
            return who in own and own[who].time > max(self.merged[copy][1], act.time)

        for copy in copies:
            for who, act in self.own(copy).items():
                rival = INCLUSIVENESS[standing[who].label] if who in standing else 0
                if act.label and not overtaken(who, copy, act) and INCLUSIVENESS[act.label] > rival:
                    standing[who] = act
        ruling = standing.get(RULING)
        for who, vote in list(standing.items()) if ruling and ruling.label == "irrelevant" else []:
            ruled_there = self.own(vote.citation).get(RULING, Act(0, 0)).label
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
        if not self.votes(citation):
            return "machine_excluded" if citation in self.by_machine else "unscreened"
        if self.votes(citation) < self.needed:
            return "awaiting_vote"
        reasons = {act.reason for act in self.standing(citation).values()}
        if len(set(definite)) > 1 or (self.reasons_conflict and len(reasons) > 1):
            return "conflict"
        return "maybe" if unanswered else definite[0]

    def _tally(self, citation):
        votes = [
            (act.answers or who, act.label) for who, act in self.standing(citation).items() if who != RULING
        ]
        answered = {who for who, label in votes if label != "maybe"}
        return [label for _, label in votes if label != "maybe"], {who for who, _ in votes} - answered

    def own(self, citation):
        return {who: acts[-1] for who, acts in self.acts[citation].items() if acts}
