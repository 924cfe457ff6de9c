"""The corpora that the ranking worker keeps between runs."""

import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass

from screening import blobs
from screening.training import corpus as corpora
from screening.training.corpus import Corpus

# The largest project always stays, or a small one's decisions would have it rebuilt again and again.
MAX_OTHER_ROWS = 60_000
IDLE_SECONDS = 30 * 60


@dataclass
class Entry:
    version: str | None
    corpus: Corpus
    preparing: Future[None]
    used_at: float = 0
    was_ready: bool = False

    def is_ready(self, seconds: float) -> bool:
        """Wait that long at most. A large project takes a while, in which others can be ranked."""
        if wait([self.preparing], seconds).done:
            self.was_ready = True
            if error := self.preparing.exception():
                self.version = ""  # so that the next attempt starts afresh
                raise error
        return self.was_ready


_entries: dict[int, Entry] = {}
clear = _entries.clear


def get(project_id: int) -> Entry | None:
    """None when the project has no features yet."""
    version = blobs.version(project_id, corpora.BLOB)
    if project_id not in _entries or _entries[project_id].version != version:
        _entries.pop(project_id, None)
        if not (corpus := corpora.fetch(project_id, version)):
            return None
        thread = ThreadPoolExecutor(1)
        _entries[project_id] = Entry(version, corpus, thread.submit(corpora.prepare, project_id, corpus))
        thread.shutdown(wait=False)
    _entries[project_id].used_at = time.monotonic()
    _make_room(project_id)
    return _entries[project_id]


def _make_room(wanted: int) -> None:
    for project_id in [
        key for key, entry in _entries.items() if time.monotonic() - entry.used_at > IDLE_SECONDS
    ]:
        del _entries[project_id]
    rows = {project_id: len(entry.corpus.ids) for project_id, entry in _entries.items()}
    del rows[max(rows, key=rows.__getitem__)]
    for project_id in sorted(rows, key=lambda key: _entries[key].used_at):
        # One that is still to be ranked stays, or two large projects could push each other out for ever.
        if sum(rows.values()) > MAX_OTHER_ROWS and project_id != wanted and _entries[project_id].was_ready:
            del _entries[project_id], rows[project_id]
