"""The PDFs in a backup: one more table in its SQLite file, which Django knows nothing of."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from screening import storage
from screening.models.stored import StoredPdf

TABLE = "winnow_pdf_parts"


def copy_to(backup: Path) -> set[tuple[int, str]]:
    """Add the PDFs that its rows know of. Returns the project and digest of any that are not whole."""
    lacking = set()
    with closing(sqlite3.connect(backup)) as database, database:
        if not _has(database, StoredPdf._meta.db_table):
            return set()
        database.execute(
            f"CREATE TABLE IF NOT EXISTS {TABLE} "
            "(project, digest, start, data, PRIMARY KEY (project, digest, start))"
        )
        for key in database.execute(f"SELECT project_id, digest FROM {StoredPdf._meta.db_table}").fetchall():
            if not _copied(database, *key):
                lacking.add(key)
    return lacking


def _copied(database: sqlite3.Connection, project_id: int, digest: str) -> bool:
    try:
        file = storage.open(project_id, digest)
    except FileNotFoundError:
        return False
    with file:
        if (stored := storage.measure(file)).digest != digest:
            return False
        file.seek(0)
        for start in range(0, stored.size, storage.CHUNK_BYTES):
            part = [project_id, digest, start, file.read(storage.CHUNK_BYTES)]
            database.execute(f"INSERT OR REPLACE INTO {TABLE} VALUES (?, ?, ?, ?)", part)
    return True


def copy_from(backup: Path) -> None:
    """Put the backup's PDFs in storage, all but any that are damaged."""
    with closing(sqlite3.connect(backup)) as database:
        if not _has(database, TABLE):
            return
        for project_id, digest in database.execute(f"SELECT DISTINCT project, digest FROM {TABLE}"):
            parts = f"SELECT data FROM {TABLE} WHERE project = ? AND digest = ? ORDER BY start"
            with tempfile.TemporaryFile() as file:
                file.writelines(data for (data,) in database.execute(parts, [project_id, digest]))
                if storage.measure(file).digest == digest:
                    storage.write(project_id, digest, file)


def _has(database: sqlite3.Connection, table: str) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone())
