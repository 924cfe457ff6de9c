"""Bringing a database to this release's schema."""

from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from screening.database.snapshots import snapshot
from screening.errors import Refused


def is_current(alias: str = DEFAULT_DB_ALIAS) -> bool:
    executor = MigrationExecutor(connections[alias])
    loader = executor.loader
    if any(key[0] == "screening" and key not in loader.disk_migrations for key in loader.applied_migrations):
        raise Refused("This data was written by a newer release of Winnow. Upgrade Winnow to open it.")
    return not executor.migration_plan(loader.graph.leaf_nodes())


def migrate(alias: str = DEFAULT_DB_ALIAS) -> None:
    if not is_current(alias):
        call_command("migrate", database=alias, verbosity=0, interactive=False, skip_checks=True)


def upgrade() -> Path | None:
    """Migrate the install's database. An embedded one is backed up first, to the path returned."""
    if is_current():
        return None
    connection, backup = connections[DEFAULT_DB_ALIAS], None
    if connection.vendor == "sqlite" and connection.introspection.table_names():
        backup = settings.DATA_DIR / "backups" / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"
        backup.parent.mkdir(exist_ok=True)
        snapshot(backup)
    migrate()
    return backup
