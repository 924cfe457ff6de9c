"""Copying the write-ahead log into the database, in place of SQLite's automatic checkpoint.

Before 3.51.3, 3.50.7 and 3.44.6, committed pages can be lost if one connection restarts the log while
another begins a checkpoint (https://sqlite.org/wal.html#walresetbug). An open read rules that out, and holds
up no writer. If the reader uses the log, no one can restart it. If it does not, the checkpoint can copy
nothing. Winnow does the same on every version, so that there is one way to test.
"""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

logger = logging.getLogger(__name__)

# Under steady writes there is always more to copy, so the log is never restarted. Past this size, writers
# wait while the little that they added during the checkpoint is copied too.
MAX_BYTES_WITHOUT_PAUSE = 16 * 2**20
MAX_WAIT_SECONDS = 0.05


def checkpoint_if_over(connection: sqlite3.Connection, database: str, max_bytes: int) -> None:
    """Call after a commit. A failure must not pass for that of the commit, and the next one tries again."""
    try:
        if (size := Path(f"{database}-wal").stat().st_size) <= max_bytes:
            return
        with closing(sqlite3.connect(database, timeout=MAX_WAIT_SECONDS)) as guard:
            guard.execute("BEGIN")
            guard.execute("PRAGMA schema_version")
            caught_up = _checkpoint(connection)
            guard.rollback()
            if caught_up and size > MAX_BYTES_WITHOUT_PAUSE:
                guard.execute("BEGIN IMMEDIATE")
                _checkpoint(connection)
    except (OSError, sqlite3.OperationalError) as error:
        logger.debug("No checkpoint was made: %s", error)


def _checkpoint(connection: sqlite3.Connection) -> bool:
    """Waits for no one. False if another checkpoint or a long read kept it from the end of the log."""
    busy, pages, copied = connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
    return not busy and copied == pages
