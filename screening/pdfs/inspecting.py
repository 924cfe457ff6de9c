"""Parses PDFs in a child process, so that one which hangs or crashes the parser harms nothing else."""

import json
import os
import queue
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO, Self

import psutil

from screening.pdfs import limits
from screening.pdfs.contents import FIRST_PAGES, Contents, Line, Problem, evident_problem

PARSER = [sys.executable, "-P", "-m", "screening.pdfs.parser"]
_LOOK_EVERY_SECONDS = 0.02


class Inspector:
    """Keeps one child for all its files, and replaces it after a file that stopped it. Use it in `with`."""

    def __init__(self) -> None:
        self._child: _Child | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._child:
            self._child.end()
            self._child = None

    def inspect(self, path: str | Path, first_pages: int = FIRST_PAGES) -> Contents:
        with Path(path).open("rb") as file:
            if problem := evident_problem(file):
                return Contents(problem=problem)
        if not (self._child and self._child.is_running()):
            self.close()
            self._child = _Child()
        answer = self._child.ask(Path(path).resolve(), first_pages)
        if isinstance(answer, Problem):
            self.close()
            return Contents(problem=answer)
        return answer


def inspect(path: str | Path) -> Contents:
    """For one file. Starting the child takes longer than parsing, so use an Inspector for many."""
    with Inspector() as inspector:
        return inspector.inspect(path)


class _Child:
    def __init__(self) -> None:
        self._started = subprocess.Popen(
            PARSER,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        assert self._started.stdin and self._started.stdout
        self._requests, output = self._started.stdin, self._started.stdout
        # On Windows, a virtual environment's Python is a launcher, and the parser is its child.
        if not (process_id := output.readline()):
            raise OSError(f"The PDF parser did not start: it ended with status {self._started.wait()}.")
        self._parser = psutil.Process(int(process_id))
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        # Windows cannot wait for a pipe with a timeout.
        threading.Thread(target=self._listen, args=[output], daemon=True).start()

    def _listen(self, output: IO[bytes]) -> None:
        with output:
            for line in output:
                self._answers.put(line)
        self._answers.put(b"")

    def is_running(self) -> bool:
        return self._started.poll() is None

    def ask(self, path: Path, first_pages: int) -> Contents | Problem:
        """A problem means that this child can do no more."""
        spent_before = self._cpu_seconds()
        self._requests.write(json.dumps([str(path), first_pages]).encode() + b"\n")
        self._requests.flush()
        ends = time.monotonic() + limits.MAX_PARSING_SECONDS
        while time.monotonic() < ends:
            with suppress(queue.Empty):
                answer = self._answers.get(timeout=_LOOK_EVERY_SECONDS)
                return _contents(answer) if answer.endswith(b"\n") else Problem.DAMAGED
            with suppress(psutil.NoSuchProcess):
                if self._parser.memory_info().rss > limits.MAX_PARSING_BYTES:
                    return Problem.TOO_MUCH_MEMORY
                if self._cpu_seconds() - spent_before > limits.MAX_PARSING_CPU_SECONDS:
                    break
        return Problem.TOO_SLOW

    def _cpu_seconds(self) -> float:
        return sum(self._parser.cpu_times()[:2])

    def end(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self._parser.kill()
        with suppress(OSError):
            self._requests.close()
        self._started.wait()


def _contents(answer: bytes) -> Contents:
    found = json.loads(answer)
    pages = [[Line(*line) for line in page] for page in found["first_pages"]]
    return Contents(found["pages"], pages, found["problem"] and Problem(found["problem"]))
