"""One reviewer's first session, the same for every tool."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple, Protocol

from benchmarks.hosting.citations import Search
from benchmarks.hosting.report import announce
from benchmarks.hosting.server import Server

QUICK_DECISIONS = 100
QUICK_READING_SECONDS = 0.1
TIMED_RANKINGS = 7
READING_SECONDS = 2


class Tool(Protocol):
    """Citations are known by their row in the search."""

    server: Server

    def import_files(self, files: list[Path]) -> None:
        """Return once screening can start."""

    def begin(self, relevant: int, irrelevant: int) -> None:
        """Make the first two decisions."""

    def next_row(self) -> int: ...

    def decide(self, row: int, relevant: bool) -> None: ...

    def decisions_learned(self) -> int:
        """How many decisions trained the model whose ranking is being served."""

    def citations_kept(self) -> int:
        """How many there are to screen, with duplicates counted once."""


class Timings(NamedTuple):
    """In seconds. The last two are medians."""

    importing: float
    first_ranking: float
    fresh_ranking: float
    next_citation: float


def seconds(work: Callable[[], object]) -> float:
    began = time.monotonic()
    work()
    return time.monotonic() - began


class Session:
    def __init__(self, tool: Tool, search: Search) -> None:
        self.tool, self.search = tool, search
        self.decisions = self.row = 0

    def run(self) -> Timings:
        self.tool.server.wait_until_quiet()
        announce("  importing")
        importing = seconds(lambda: self.tool.import_files(self.search.files))
        announce(f"  imported in {importing:.1f} s; ranking")
        first_ranking = seconds(self._begin)
        announce(f"  ranked in {first_ranking:.1f} s; screening")
        waits = _median(self._decide, QUICK_DECISIONS, QUICK_READING_SECONDS)
        self._await_ranking()
        fresh_ranking = _median(self._decide_and_await_ranking, TIMED_RANKINGS, READING_SECONDS)
        self.tool.server.wait_until_quiet()
        return Timings(importing, first_ranking, fresh_ranking, waits)

    def _begin(self) -> None:
        self.tool.begin(relevant=0, irrelevant=1)
        self.decisions = 2
        self._await_ranking()
        self.row = self.tool.next_row()

    def _decide(self) -> None:
        self.tool.decide(self.row, self.search.relevant[self.row])
        self.decisions += 1
        self.row = self.tool.next_row()

    def _decide_and_await_ranking(self) -> None:
        self._decide()
        self._await_ranking()

    def _await_ranking(self) -> None:
        def is_fresh() -> bool:
            learned = self.tool.decisions_learned()
            if learned > self.decisions:
                raise RuntimeError(f"The model claims {learned} decisions of {self.decisions}.")
            return learned == self.decisions

        self.tool.server.wait_for("a fresh ranking", is_fresh)


def _median(work: Callable[[], None], times: int, pause: float) -> float:
    taken = []
    for _ in range(times):
        time.sleep(pause)
        taken.append(seconds(work))
    return median(taken)
