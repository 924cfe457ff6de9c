"""SQLite, with a fairer wait for its one write lock.

SQLite's own waiting writers sleep for longer and longer between tries, so under a steady stream of writes
whoever has waited longest is least likely to be next. Here a process's threads queue, and the first of them
keeps trying. Workers are left to SQLite's way, which puts people's requests ahead of theirs.
"""

import sqlite3
import threading
import time
from typing import Any

from django.db.backends.sqlite3 import base

from screening.config import databases
from screening.config.databases.sqlite.checkpoints import checkpoint_if_over

WAIT_SECONDS = 20
RETRY_SECONDS = 0.001
# Workers allow less, so that the slow checkpoint falls to them, and not to a request.
MAX_LOG_BYTES, MAX_LOG_BYTES_IN_WORKER = 32 * 2**20, 4 * 2**20

PRAGMAS = {
    "busy_timeout": WAIT_SECONDS * 1000,
    "page_size": 16384,  # of a new database. Citations are long, and few would fit a smaller page.
    "journal_mode": "WAL",
    "synchronous": "FULL",
    "secure_delete": "FAST",  # or some builds would write zeros over every stored file that is deleted
    "wal_autocheckpoint": 0,
    "journal_size_limit": MAX_LOG_BYTES_IN_WORKER,  # a restarted log is cut to this, so its size says when
}
WORKERS_PRAGMAS = PRAGMAS | {"synchronous": "NORMAL"}
_queue = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    _changes_seen = 0

    def init_connection_state(self) -> None:
        super().init_connection_state()
        with self.wrap_database_errors:
            for name, value in (WORKERS_PRAGMAS if databases.in_worker else PRAGMAS).items():
                self.connection.execute(f"PRAGMA {name} = {value}")

    def commit(self) -> None:
        super().commit()
        self._checkpoint_if_due()

    def create_cursor(self, name: str | None = None) -> Any:
        self._checkpoint_if_due()  # after a write outside a transaction, which calls no commit
        return super().create_cursor(name)

    def _checkpoint_if_due(self) -> None:
        if self.connection.total_changes != self._changes_seen and not self.connection.in_transaction:
            self._changes_seen = self.connection.total_changes
            max_bytes = MAX_LOG_BYTES_IN_WORKER if databases.in_worker else MAX_LOG_BYTES
            checkpoint_if_over(self.connection, self.settings_dict["NAME"], max_bytes)

    def _start_transaction_under_autocommit(self) -> None:
        """Takes the lock now, since a transaction that has read cannot wait for it when it comes to write."""
        with self.wrap_database_errors:
            if databases.in_worker:
                self.connection.execute("BEGIN IMMEDIATE")
                return
            deadline = time.monotonic() + WAIT_SECONDS
            self.connection.execute("PRAGMA busy_timeout = 0")
            try:
                with _queue:
                    while not self._begins(last_try=time.monotonic() > deadline):
                        time.sleep(RETRY_SECONDS)
            finally:
                self.connection.execute(f"PRAGMA busy_timeout = {PRAGMAS['busy_timeout']}")

    def _begins(self, last_try: bool) -> bool:
        try:
            self.connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if last_try or not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise
            return False
        return True
