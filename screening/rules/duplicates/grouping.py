"""From verdicts on pairs to groups."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from .blocking import candidate_pairs
from .fields import Citable, Fields
from .pairs import Match, Strength, compare, contradict

MEMBERS_COMPARED = 12  # Bounds the cost of joining two huge groups. Identifiers are checked for every member.


@dataclass(frozen=True)
class Group:
    indices: tuple[int, ...]  # Ascending, so a known record comes first.
    certain: bool
    reason: str


def find_duplicates(records: Sequence[Citable], known: int = 0) -> list[Group]:
    """The certain groups, then the suggestions. The first `known` records are already in the project.

    Certain groups do not overlap, and each holds at most one known record. A suggestion is a pair of
    records that both remain when every certain group is merged into its first member.
    """
    clusters = _Clusters(known)
    for original, copy in _copies(records, known):
        clusters.absorb(original, copy, "Identical records")
    fields = {index: Fields(record) for index, record in enumerate(records) if clusters.first(index) == index}

    matches: dict[tuple[int, int], Match] = {}
    for a, b in candidate_pairs(fields):
        if b >= known and (a, b) not in matches and (match := compare(fields[a], fields[b])):
            matches[a, b] = match
    _doubt_the_ambiguous(matches, fields)

    doubts = []
    for (a, b), match in sorted(matches.items(), key=lambda item: (-item[1].strength, item[0])):
        if match.strength == Strength.DOUBTFUL:
            doubts.append((a, b, match.reason))
        elif not clusters.join(a, b, match.reason, fields):
            doubts.append((a, b, _rivalled(match).reason))
    return [*clusters.groups(), *_suggestions(doubts, clusters)]


def _copies(records: Sequence[Citable], known: int) -> Iterator[tuple[int, int]]:
    """Pairs of an original and a new record that equals it in every field."""
    alike = defaultdict(list)
    for index, r in enumerate(records):
        if r.title or r.abstract or r.doi or r.pmid or r.authors or r.pages:
            place = r.year, r.journal, r.volume, r.issue, r.pages
            alike[r.title, r.abstract, r.doi, r.pmid, *place, *r.authors].append(index)
    for indices in alike.values():
        if len(indices) == 1:
            continue
        old, new = [i for i in indices if i < known], [i for i in indices if i >= known]
        fields = Fields(records[indices[0]])
        record = fields.record
        # A paper and the letters about it share a title, so a title needs something beside it.
        described = fields.title.distinctive and (record.authors or record.abstract or record.pages)
        if described or fields.pmid or (fields.doi and fields.title.letters):
            yield from ((indices[0], copy) for copy in new if copy != indices[0])
        else:
            # Two bare "Editorial"s may be two publications, but the same two imported again are not four.
            yield from zip(old, new, strict=False)


def _doubt_the_ambiguous(matches: dict[tuple[int, int], Match], fields: dict[int, Fields]) -> None:
    """Leave it to a person when a sparse record fits two publications."""
    partners = defaultdict(list)
    for (a, b), match in matches.items():
        if match.strength > Strength.DOUBTFUL:
            partners[a].append(b)
            partners[b].append(a)
    for (a, b), match in matches.items():
        if match.strength == Strength.DESCRIPTION and any(
            rival != other and contradict(fields[rival], fields[other])
            for one, other in ((a, b), (b, a))
            for rival in partners[one][:MEMBERS_COMPARED]
        ):
            matches[a, b] = _rivalled(match)


def _rivalled(match: Match) -> Match:
    return Match(Strength.DOUBTFUL, f"{match.reason}, but it also matches a different publication")


class _Clusters:
    """Groups that do not overlap, each named by its first member."""

    def __init__(self, known: int) -> None:
        self.known = known
        self._first: dict[int, int] = {}
        self._members: dict[int, list[int]] = {}
        self._reasons: dict[int, str] = {}

    def first(self, index: int) -> int:
        return self._first.get(index, index)

    def join(self, a: int, b: int, reason: str, fields: dict[int, Fields]) -> bool:
        """Join two records' groups, unless both are in the project or their members contradict each other."""
        a, b = sorted((self.first(a), self.first(b)))
        if a == b:
            return True
        if b < self.known:
            return False
        ours, theirs = (
            [fields[i] for i in self._members.get(first, [first]) if i in fields] for first in (a, b)
        )
        if any(contradict(*pair) for pair in product(_witnesses(ours), _witnesses(theirs))):
            return False
        self.absorb(a, b, reason)
        return True

    def absorb(self, first: int, other: int, reason: str) -> None:
        moved = self._members.pop(other, [other])
        self._members.setdefault(first, [first]).extend(moved)
        self._first.update(dict.fromkeys(moved, first))
        self._reasons[first] = reason

    def groups(self) -> Iterator[Group]:
        for first, members in sorted(self._members.items()):
            yield Group(tuple(sorted(members)), True, self._reasons[first])


def _witnesses(members: list[Fields]) -> list[Fields]:
    """The members that speak for a group: the first few, and one with each kind of identifier."""
    rest = members[MEMBERS_COMPARED:]
    return members[:MEMBERS_COMPARED] + [f for f in rest if f.doi][:1] + [f for f in rest if f.pmid][:1]


def _suggestions(doubts: list[tuple[int, int, str]], clusters: _Clusters) -> Iterator[Group]:
    """The fewest pairs that link all doubtful records: five look-alikes make four questions, not ten."""
    linked = _Clusters(known=0)
    for a, b, reason in doubts:
        a, b = sorted((clusters.first(a), clusters.first(b)))
        if b >= clusters.known and linked.first(a) != linked.first(b):
            linked.absorb(linked.first(a), linked.first(b), reason)
            yield Group((a, b), False, reason)
