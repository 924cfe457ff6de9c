"""Writing many rows without making a model instance of each, which takes several times as long."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connection, models, transaction

Row = Mapping[str, Any]  # by attribute name: "project_id", not "project"

_NEED_PREPARING = (models.DateField, models.UUIDField, models.BinaryField, models.DurationField)
_to_json = json.JSONEncoder(ensure_ascii=False).encode


def insert(model: type[models.Model], rows: Sequence[Row]) -> list[int]:
    """Returns the rows' new ids. A field that a row lacks gets its default."""
    if not rows:
        return []
    key = model._meta.pk
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    values = _values(fields, rows)
    columns = ", ".join(_quoted(field.column) for field in fields)
    start = f"INSERT INTO {_quoted(model._meta.db_table)} ({columns}) VALUES"
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            from psycopg2.extras import execute_values

            statement = f"{start} %s RETURNING {_quoted(key.column)}"
            return [pk for (pk,) in execute_values(cursor, statement, values, page_size=500, fetch=True)]
        cursor.executemany(f"{start} ({', '.join(['%s'] * len(fields))})", values)
        if key in fields:
            return [row[key.attname] for row in rows]
        # SQLite has one writer, so the rows are numbered without a gap.
        cursor.execute("SELECT last_insert_rowid()")
        (last,) = cursor.fetchone()
        return list(range(last - len(rows) + 1, last + 1))


def update(model: type[models.Model], names: Sequence[str], rows: Sequence[Row]) -> None:
    """Set the named fields of each row, which is found by its "id"."""
    if not rows:
        return
    fields = [field for field in model._meta.concrete_fields if field.attname in names]
    values = _values([*fields, model._meta.pk], rows)
    changes = ", ".join(f"{_quoted(field.column)} = %s" for field in fields)
    statement = f"UPDATE {_quoted(model._meta.db_table)} SET {changes} WHERE id = %s"
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            from psycopg2.extras import execute_batch

            execute_batch(cursor, statement, values)
        else:
            cursor.executemany(statement, values)


def analyse(model: type[models.Model]) -> None:
    """Tell PostgreSQL's planner that a table has grown. SQLite's plans get worse with statistics."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {_quoted(model._meta.db_table)}")


def _values(fields: list[models.Field], rows: Sequence[Row]) -> list[tuple[Any, ...]]:
    return list(zip(*(_column(field, rows) for field in fields), strict=True))


def _column(field: models.Field, rows: Sequence[Row]) -> list[Any]:
    name, default = field.attname, field.get_default()
    if field.has_default() and callable(field.default):
        column = [row[name] if name in row else field.default() for row in rows]
    else:
        column = [row.get(name, default) for row in rows]
    if isinstance(field, models.JSONField):
        return [str(v) if v in ([], {}) else None if v is None else _to_json(v) for v in column]
    if isinstance(field, _NEED_PREPARING):
        database = transaction.get_connection()
        return [None if value is None else field.get_db_prep_save(value, database) for value in column]
    return column


def _quoted(name: str | None) -> str:
    return connection.ops.quote_name(name or "")
