"""The searches, updates, machine runs and checks of a project, and the PRISMA boxes that follow from them.

None of the product's code is used.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from tests.stateful.full_text_reference import TO_ASSESS

OPEN = ("awaiting_vote", "maybe", "conflict")
# What a version of the review made of a citation, from the furthest that it can come.
OUTCOMES = ["relevant", "ongoing", "awaiting_classification", "unassessed", "not_retrieved", "irrelevant"]
OUTCOMES += ["undecided", "excluded"]


@dataclass(eq=False)
class Search:
    round: int
    source: str = "Source not named"
    kind: str = "database"
    duplicates_removed: int = 0
    removed_for_other_reasons: int = 0
    imports: list[list[int]] = field(default_factory=list)  # of one file, so the last replaces the others
    has_parts: bool = False  # in which case none is replaced

    @property
    def column(self):
        return "" if self.kind in ("database", "register") else "other_"


@dataclass
class Version:
    """The review as it stood when an update started."""

    ended: int
    outcomes: dict[int, str]
    studies: int


@dataclass(eq=False)
class Run:
    time: int
    citations: set[int]
    by_committee: bool
    evidence: dict
    undone: int | None = None


@dataclass
class Check:
    time: int
    drawn_from: set[int]
    draws: dict[int, Run]
    replaced: int | None = None


@dataclass
class Pilot:
    time: int
    citations: list[int]
    votes: dict | None = None  # as they stood at its end


class Record:
    def __init__(self, abstracts, full_texts):
        self.abstracts, self.full_texts = abstracts, full_texts
        self.searches, self.versions = {}, []  # the searches by id
        self.runs, self.checks, self.pilots = [], [], []
        self.kept_apart = []  # pairs of citations
        self.corrected = {}  # when, by citation

    @property
    def round(self):
        return len(self.versions) + 1

    def is_recent(self, time):
        return not self.versions or time > self.versions[-1].ended

    def start_update(self):
        outcomes = {pk: self.outcome(pk) for pk in self.abstracts.pool()}
        self.versions.append(
            Version(next(self.abstracts.clock), outcomes, len(self.studies(self.included())))
        )

    def take_back_update(self):
        self.versions.pop()
        for search in self.searches.values():
            search.round = min(search.round, self.round)

    def having(self, citations, *statuses):
        return {pk for pk in citations if self.abstracts.status(pk) in statuses}

    def full_text(self, citation):
        state = self.full_texts.state(citation)
        return self.full_texts.status(citation) if state == TO_ASSESS else state

    def outcome(self, citation):
        if (status := self.abstracts.status(citation)) != "relevant":
            return "excluded" if status in ("irrelevant", "machine_excluded") else "undecided"
        return self.full_text(citation) if self.full_text(citation) in OUTCOMES else "unassessed"

    def included(self):
        return {pk for pk in self.abstracts.pool() if self.outcome(pk) == "relevant"}

    def studies(self, reports):
        return {self.full_texts.study(pk) for pk in reports}

    def standing_imports(self, search):
        return [records for records in search.imports if records[0] not in self.abstracts.undone]

    def counting_records(self, search):
        imports = self.standing_imports(search)
        return {pk for records in (imports if search.has_parts else imports[-1:]) for pk in records}

    def current_searches(self):
        return [s for s in self.searches.values() if s.round == self.round and self.standing_imports(s)]

    def origins(self):
        """For each citation of the pool, the record under which it counts, and that record's search."""
        found = defaultdict(list)
        for search in self.searches.values():
            counting = self.counting_records(search)
            for records in self.standing_imports(search):
                for pk in records:
                    order = search.round, pk not in counting, search.column, pk
                    found[self.abstracts.primary(pk)].append((order, pk, search))
        return {pk: min(found[pk])[1:] for pk in self.abstracts.pool()}

    def earlier(self):
        """The citations of earlier rounds, each with what the previous version had made of it."""
        return {
            pk: min(
                (self.versions[-1].outcomes.get(each, "excluded") for each in self.abstracts.cluster(pk)),
                key=OUTCOMES.index,
            )
            for pk, (_, search) in self.origins().items()
            if search.round < self.round
        }

    def records_of(self, search):
        """Those that it identified, and those of them that are no duplicate."""
        first = {pk for pk, its in self.origins().values() if its is search}
        return first | self.counting_records(search), first

    def sought_again(self):
        return {
            pk
            for pk, then in self.earlier().items()
            if self.abstracts.status(pk) == "relevant"
            and then != "relevant"
            and (then == "unassessed" or then != self.outcome(pk))
        }

    def sought(self):
        new = self.origins().keys() - self.earlier().keys()
        return self.having(new, "relevant") | self.sought_again()

    def is_counted(self):
        """Whether the full-text boxes come from decisions. Nobody types them here."""
        if sought := self.sought():
            return any(self.full_text(pk) != "unscreened" for pk in sought)
        return bool(self.versions)

    def boxes(self, reasons):
        """By key. A set holds the records that its box must list, and None is a box that is not filled in."""
        boxes = {}
        for column in {"", *(search.column for search in self.current_searches())}:
            found = self._screening(column)
            found |= self._assessment(found["sought"], reasons)
            boxes |= {column + key: box for key, box in found.items()}
        return boxes | self._included()

    def _screening(self, column):
        boxes, citations = defaultdict(int), set()
        for search in self.current_searches():
            if search.column == column:
                records, first = self.records_of(search)
                group = "sources" if column else f"{search.kind}s"
                stated = search.duplicates_removed + search.removed_for_other_reasons
                for key in ("identified", f"{group}:{search.source}", *([] if column else [group])):
                    boxes[key] += len(records) + stated
                boxes["duplicates"] += len(records - first) + search.duplicates_removed
                boxes["removed_for_other_reasons"] += search.removed_for_other_reasons
                citations |= set(map(self.abstracts.primary, first))
        by_machine, unread = self.having(citations, "machine_excluded"), self.having(citations, "unscreened")
        by_committee = {pk for pk in by_machine if self.abstracts.by_machine[pk].by_committee}
        again = set() if column else self.sought_again()
        removed = boxes["duplicates"] + boxes["removed_for_other_reasons"] + len(by_committee | unread)
        return dict(boxes) | {
            "removed": removed,
            "ineligible_by_machine": by_committee,
            "not_screened": unread,
            "screened": citations - by_committee - unread,
            "screened_out": self.having(citations, "irrelevant") | (by_machine - by_committee),
            "excluded_by_people": self.having(citations, "irrelevant"),
            "excluded_by_machine": by_machine - by_committee,
            "unsettled": self.having(citations, *OPEN),
            "sought": self.having(citations, "relevant") | again,
            "sought_again": again,
        }

    def _assessment(self, sought, reasons):
        if not self.is_counted():
            return dict.fromkeys(["not_retrieved", "assessed", "excluded"])
        boxes = defaultdict(set)
        for pk in sought:
            outcome = self.outcome(pk)
            keys = {"unassessed": ["awaiting"], "not_retrieved": [outcome], "relevant": ["assessed"]}
            if outcome == "irrelevant":
                standing = self.full_texts.standing(pk)
                reason = reasons[standing.get("ruling", next(iter(standing.values()))).reason]
                keys[outcome] = ["assessed", "excluded", f"excluded:{reason}"]
            for key in keys.get(outcome, ["assessed", outcome]):
                boxes[key].add(pk)
        return boxes

    def _included(self):
        """The totals are simply what stands included, so that nothing can count twice."""
        included, earlier = self.included(), self.earlier()
        before = {pk for pk, then in earlier.items() if then == "relevant"}
        boxes = {
            "reports_included": included - before,
            "studies_included": len(self.studies(included) - self.studies(before)),
        }
        if self.versions:
            boxes |= {"total_reports": included, "total_studies": len(self.studies(included))}
        if not self.is_counted():
            boxes = dict.fromkeys(boxes)
        if self.versions:
            previous = self.versions[-1]
            reports = sum(outcome == "relevant" for outcome in previous.outcomes.values())
            boxes |= {
                "earlier_reports": reports,
                "earlier_studies": previous.studies,
                "reports_dropped": reports - len(before & included),
                "studies_dropped": abs(previous.studies - len(self.studies(before) & self.studies(included))),
            }
        return boxes
