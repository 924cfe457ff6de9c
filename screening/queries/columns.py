"""Reading many rows several times quicker than by making an object of each."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from itertools import chain
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import BigIntegerField, Case, Expression, Func, QuerySet, When

_EPOCH, _MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


def columns(rows: QuerySet, *selected: str | Expression) -> np.ndarray:
    """One array for each field or expression, none of which may be null."""
    numbers = chain.from_iterable(plain_rows(rows, *selected))
    return np.fromiter(numbers, np.int64).reshape(-1, len(selected)).T


def plain_rows(rows: QuerySet, *selected: str | Expression) -> list[tuple]:
    """In no order, and as the database gives them. Django would convert each value in turn."""
    with connection.cursor() as cursor:
        cursor.execute(*rows.order_by().values_list(*selected).query.sql_with_params())
        return cursor.fetchall()


def place_among(field: str, values: Iterable[str]) -> Case:
    """The place of the field's value among these, or -1."""
    return Case(*(When(**{field: value}, then=place) for place, value in enumerate(values)), default=-1)


class Microseconds(Func):
    """A stored time, as `microseconds` gives it."""

    output_field = BigIntegerField()
    template = "(EXTRACT(EPOCH FROM %(expressions)s) * 1000000)::bigint"

    def as_sqlite(self, compiler: Any, connection: Any, **extra_context: Any) -> Any:
        # The text has six decimals or none. SQLite would round them to milliseconds, so they are cut off.
        days = "julianday(substr(%(expressions)s, 1, 19)) - 2440587.5"
        template = f"(CAST(({days}) * 86400 + 0.5 AS INTEGER) * 1000000 + substr(%(expressions)s, 21))"
        return self.as_sql(compiler, connection, template=template)


def microseconds(time: datetime) -> int:
    return (time - _EPOCH) // _MICROSECOND


def time_of(microseconds: int) -> datetime:
    return _EPOCH + microseconds * _MICROSECOND
