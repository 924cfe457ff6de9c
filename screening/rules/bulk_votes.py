"""Recognising the votes that release 1.0.0 cast in bulk, and did not mark."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import pairwise

COLUMNS = ("member", "created_at", "pk", "citation", "seconds")
# A batch is made in memory, while a single vote has a transaction to itself.
TOGETHER = timedelta(milliseconds=1)


def recognised(votes: Iterable[tuple[int, datetime, int, int, float | None]]) -> list[int]:
    """The ids of untimed votes made together with another, unless their member had voted on it alone."""
    ordered = sorted(votes)
    together = set()
    for (member, at, _, _, seconds), (next_member, next_at, _, _, next_seconds) in pairwise(ordered):
        # A merge repeats a vote with the same time, on another citation.
        untimed = seconds is None and next_seconds is None
        if untimed and member == next_member and timedelta(0) < next_at - at < TOGETHER:
            together |= {(member, at), (member, next_at)}
    read, in_bulk = set(), []
    for member, at, pk, citation, _ in ordered:
        if (member, at) not in together:
            read.add((member, citation))
        elif (member, citation) not in read:
            in_bulk.append(pk)
    return in_bulk
