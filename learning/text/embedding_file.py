"""A cache of embeddings on disk, for replays, which have no database."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from learning.text.embeddings import EmbeddingsUnavailable


class EmbeddingFile:
    """Several processes may share one."""

    def __init__(self, cache_dir: Path) -> None:
        self.path = cache_dir / "embeddings.sqlite3"

    def get_many(self, keys: Sequence[str]) -> Mapping[str, bytes]:
        marks = ",".join("?" * len(keys))
        with self._open() as database:
            return dict(database.execute(f"SELECT key, vector FROM vectors WHERE key IN ({marks})", keys))

    def set_many(self, vectors: Mapping[str, bytes]) -> None:
        with self._open() as database:
            database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", vectors.items())

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=60)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, vector BLOB)")
                yield database
        except (OSError, sqlite3.Error) as error:
            raise EmbeddingsUnavailable(f"The cache {self.path} cannot be used: {error}") from error
