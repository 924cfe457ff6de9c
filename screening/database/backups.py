"""Backups. From either database a backup is one SQLite file, PDFs and all, which restores into either."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import Model

from screening import storage
from screening.actions import jobs
from screening.database import pdfs, upgrades
from screening.database.snapshots import snapshot, whole_or_nothing
from screening.errors import Refused
from screening.models.accounts import User
from screening.models.blobs import BlobPart
from screening.models.jobs import Job
from screening.models.projects import Project
from screening.rules.chunks import chunks

FILE = "backup"


def back_up(path: Path) -> list[str]:
    """Returns the PDFs that are missing from storage or damaged there. All the rest is backed up."""
    if path.exists():
        raise Refused(f"{path} exists already. Choose another name.")
    if not path.parent.is_dir():
        raise Refused(f"There is no folder {path.parent}.")
    if User._meta.db_table not in connection.introspection.table_names():
        raise Refused("There is nothing to back up. Check WINNOW_DATA_DIR and DATABASE_URL.")
    embedded = connection.vendor == "sqlite"
    if not embedded and not upgrades.is_current():
        raise Refused("The database is of an older release. Back it up with that release, or with pg_dump.")
    with whole_or_nothing(path) as draft:
        if embedded:
            snapshot(draft)
        else:
            _copy_server(draft)
        # Rows first: a PDF is stored before its row is made, so each that they name is there.
        lacking = pdfs.copy_to(draft)
    # Those that were erased meanwhile, or whose upload failed, are no loss.
    if lacking and upgrades.is_current():
        lacking = {(project, digest) for project, digest in lacking if digest in storage.attached(project)}
    return [storage.name_of(*pdf) for pdf in sorted(lacking)]


def _copy_server(path: Path) -> None:
    with _opened(path):
        upgrades.migrate(FILE)
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            _copy(DEFAULT_DB_ALIAS, FILE)


def restore(path: Path) -> list[str]:
    """Fill an install that has no accounts yet. The backup may be of any earlier release.

    Returns the PDFs that it lists but does not hold.
    """
    upgrades.migrate()
    if User.objects.exists():
        raise Refused(
            "This install has data, which a restore never overwrites. Restore into an empty database."
        )
    if (log := Path(f"{path}-wal")).exists() and log.stat().st_size:
        raise Refused(
            f"{path} is an install's own database, and its latest work is in {log.name}. "
            "Run `winnow backup` on that install, and restore the file that it writes."
        )
    # Not in the system's temporary folder, which may be in memory.
    with (
        tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restoring-") as folder,
        _opened(copy := Path(shutil.copyfile(path, Path(folder, "copy")))),
    ):
        _check(path)
        upgrades.migrate(FILE)
        pdfs.copy_from(copy)
        with transaction.atomic():
            _copy(FILE, DEFAULT_DB_ALIAS)
            Job.objects.update(lease=None, leased_until=None)
            for project_id in Project.objects.values_list("pk", flat=True):
                jobs.request(jobs.FEATURES, project_id)
    return [
        storage.name_of(project_id, digest)
        for project_id in Project.objects.order_by("pk").values_list("pk", flat=True)
        for digest in sorted(storage.attached(project_id) - storage.present(project_id))
    ]


def _check(path: Path) -> None:
    try:
        with connections[FILE].cursor() as cursor:
            cursor.execute("PRAGMA quick_check")
            sound = cursor.fetchone() == ("ok",)
        if sound and User._meta.db_table in connections[FILE].introspection.table_names():
            return
    except DatabaseError:
        pass
    raise Refused(f"{path} is not a backup of Winnow, or is damaged.")


@contextmanager
def _opened(path: Path) -> Iterator[None]:
    defaults = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections[FILE] = DatabaseWrapper(connections.configure_settings(defaults)[DEFAULT_DB_ALIAS], FILE)
    try:
        yield
    finally:
        connections[FILE].close()
        del connections[FILE]


def _copy(source: str, target: str) -> None:
    """Replace every table's rows, ids and all. Foreign keys are checked at the commit."""
    models = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy and model is not Session
    ]
    database = connections[target]
    with transaction.atomic(using=target), database.cursor() as cursor:
        for model in models:
            cursor.execute(f"DELETE FROM {database.ops.quote_name(model._meta.db_table)}")
        for model in models:
            _copy_rows(model, source, target)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_rows(model: type[Model], source: str, target: str) -> None:
    # Plain SQL, because saving through the model would restamp its automatic dates.
    database, fields = connections[target], model._meta.concrete_fields
    quote = database.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES "
    slots = f"({', '.join(['%s'] * len(fields))})"
    batch = 5 if model is BlobPart else 200
    rows = model._base_manager.using(source).order_by("pk")
    with database.cursor() as cursor:
        for keys in chunks(rows.values_list("pk", flat=True), batch):
            chunk = rows.filter(pk__in=keys).values_list(*(field.attname for field in fields))
            values = [
                field.get_db_prep_save(value, database)
                for row in chunk
                for field, value in zip(fields, row, strict=True)
            ]
            cursor.execute(insert + ", ".join([slots] * len(chunk)), values)
