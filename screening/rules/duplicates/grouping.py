"""From verdicts on pairs to groups."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from .blocking import candidate_pairs
from .content import Content, Registrations, WholeRecord, registrations
from .fields import Citable, Fields
from .pairs import Match, Strength, compare, contradict, may_match

MAX_MEMBERS_COMPARED = 12  # Bounds the cost of joining two huge groups.

# Given ascending indices, the records at them with all their text.
Loader = Callable[[list[int]], Iterable[WholeRecord]]


@dataclass(frozen=True)
class Group:
    indices: tuple[int, ...]  # Ascending, so a known record comes first.
    certain: bool
    reason: str


def find_duplicates(
    records: Sequence[Citable | Fields], known: int = 0, load: Loader | None = None
) -> list[Group]:
    """The certain groups, then the suggestions. The first `known` records are already in the project.

    Certain groups do not overlap, and each holds at most one known record. A suggestion is a pair of
    records that both remain when every certain group is merged into its first member.

    With `load`, the records may have a hash for an abstract, and no id, keywords or original fields.
    """
    prepared = [each if isinstance(each, Fields) else Fields(each) for each in records]
    load = load or (lambda indices: (prepared[index].record for index in indices))
    clusters = _Clusters(known)
    for original, copy in _copies(prepared, known, load):
        clusters.absorb(original, copy, "Identical records")
    fields = {index: each for index, each in enumerate(prepared) if clusters.first(index) == index}

    matches = _matches(fields, known, load)
    _doubt_the_ambiguous(matches, fields)
    _doubt_merges_into_other_studies(matches, fields, known)

    doubts = []
    for (a, b), match in sorted(matches.items(), key=lambda item: (-item[1].strength, item[0])):
        if match.strength == Strength.DOUBTFUL:
            doubts.append((a, b, match.reason))
        elif not clusters.join(a, b, match.reason, fields):
            doubts.append((a, b, _as_ambiguous(match).reason))
    return [*clusters.groups(), *_suggestions(doubts, clusters)]


def _matches(fields: dict[int, Fields], known: int, load: Loader) -> dict[tuple[int, int], Match]:
    pairs = set()
    for a, b in candidate_pairs(fields):
        if b >= known and (a, b) not in pairs and may_match(fields[a], fields[b]):
            pairs.add((a, b))
    indices = sorted({index for pair in pairs for index in pair})
    for index, record in zip(indices, load(indices), strict=True):
        fields[index].content = Content(record)
    return {(a, b): match for a, b in sorted(pairs) if (match := compare(fields[a], fields[b]))}


def _identical(records: Sequence[Citable], known: int, load: Loader) -> Iterator[list[int]]:
    """Groups with a new record that are equal in every field, and are not registered as different trials."""
    alike = defaultdict(list)
    for index, r in enumerate(records):
        if r.title or r.abstract or r.doi or r.pmid or r.authors or r.pages:
            place = r.year, r.journal, r.volume, r.issue, r.pages
            alike[r.title, r.abstract, r.doi, r.pmid, *place, *r.authors].append(index)
    groups = [group for group in alike.values() if len(group) > 1 and group[-1] >= known]
    indices = sorted(index for group in groups for index in group)
    registered = dict(zip(indices, map(registrations, load(indices)), strict=True))
    for group in groups:
        trials: dict[Registrations, list[int]] = defaultdict(list)
        for index in group:
            trials[registered[index]].append(index)
        yield from trials.values() if any(a.differ(b) for a, b in combinations(trials, 2)) else [group]


def _copies(prepared: list[Fields], known: int, load: Loader) -> Iterator[tuple[int, int]]:
    """Pairs of an original and a new record that is identical to it."""
    for indices in _identical([each.record for each in prepared], known, load):
        old, new = [i for i in indices if i < known], [i for i in indices if i >= known]
        fields = prepared[indices[0]]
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
            for rival in partners[one][:MAX_MEMBERS_COMPARED]
        ):
            matches[a, b] = _as_ambiguous(match)


def _doubt_merges_into_other_studies(
    matches: dict[tuple[int, int], Match], fields: dict[int, Fields], known: int
) -> None:
    """A sparse record in the project may have been merged with a study that the new record is not."""
    others = defaultdict(list)
    for (a, b), match in matches.items():
        if a < known and match.is_other_study:
            others[b].append(a)
    for (a, b), match in matches.items():
        if a < known and Strength.DOUBTFUL < match.strength < Strength.IDENTIFIER:
            earlier = (compare(fields[a], fields[other]) for other in others.get(b, ()))
            if any(found and found.strength > Strength.DOUBTFUL for found in earlier):
                matches[a, b] = _as_ambiguous(match)


def _as_ambiguous(match: Match) -> Match:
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
        matched = {fields[a], fields[b]}
        a, b = sorted((self.first(a), self.first(b)))
        if a == b:
            return True
        if b < self.known:
            return False
        ours, theirs = (
            [fields[i] for i in self._members.get(first, [first]) if i in fields] for first in (a, b)
        )
        pairs = product(_representatives(ours), _representatives(theirs))
        if any(contradict(*pair) for pair in pairs if set(pair) != matched):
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


def _representatives(members: list[Fields]) -> list[Fields]:
    """The members by which a group is compared: the first few, and one with each kind of identifier."""
    rest = members[MAX_MEMBERS_COMPARED:]
    registered = [f for f in rest if f.content.registrations.mentioned]
    return (
        members[:MAX_MEMBERS_COMPARED]
        + [f for f in rest if f.doi][:1]
        + [f for f in rest if f.pmid][:1]
        + registered[:1]
    )


def _suggestions(doubts: list[tuple[int, int, str]], clusters: _Clusters) -> Iterator[Group]:
    """The fewest pairs that link all doubtful records: five look-alikes make four questions, not ten."""
    linked = _Clusters(known=0)
    for a, b, reason in doubts:
        a, b = sorted((clusters.first(a), clusters.first(b)))
        if b >= clusters.known and linked.first(a) != linked.first(b):
            linked.absorb(linked.first(a), linked.first(b), reason)
            yield Group((a, b), False, reason)
