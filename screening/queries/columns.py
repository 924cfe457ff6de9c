"""Reading many rows several times quicker than by making an object of each."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

import numpy as np
from django.db.models import (
    Aggregate,
    BigIntegerField,
    Case,
    Expression,
    Func,
    JSONField,
    QuerySet,
    TextField,
    When,
)
from django.db.models.expressions import RawSQL
from django.db.models.functions import Cast

_EPOCH, _MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


def columns(rows: QuerySet, *selected: str | Expression) -> np.ndarray:
    """In no order: one array for each field or expression, all whole numbers that are never null."""
    joined = rows.aggregate(**{f"column_{place}": _Joined(each) for place, each in enumerate(selected)})
    return np.array(list(map(_numbers, joined.values())))


def whole_rows(rows: QuerySet, *names: str) -> list[tuple]:
    """As `values_list`, for some hundreds. Django would decode each value of a JSON field by itself."""
    in_json = {
        name for name in names if name != "pk" and isinstance(rows.model._meta.get_field(name), JSONField)
    }
    found = rows.values_list(*(Cast(name, TextField()) if name in in_json else name for name in names))
    decoded = (
        json.loads(f"[{','.join(text or 'null' for text in column)}]") if name in in_json else column
        for name, column in zip(names, zip(*found, strict=True), strict=False)
    )
    return list(zip(*decoded, strict=True))


def ids_of(rows: QuerySet, field: str = "pk") -> np.ndarray:
    """Ascending."""
    return np.sort(columns(rows, field)[0])


def ids_by(rows: QuerySet, *fields: str) -> dict[tuple, np.ndarray]:
    """For each combination of these fields' values, the rows that have it, in no order."""
    groups = rows.order_by().values_list(*fields).annotate(ids=_Joined("pk"))
    return {group[:-1]: _numbers(group[-1]) for group in groups}


def grouped(pairs: Iterable[tuple[int, Any]]) -> dict[Any, np.ndarray]:
    """From ids with their values: for each value, the distinct ids that have it."""
    groups = defaultdict(list)
    for pk, value in pairs:
        groups[value].append(pk)
    return {value: distinct(np.array(ids, np.int64)) for value, ids in groups.items()}


def sizes_among(ids: np.ndarray, groups: Mapping[Any, np.ndarray]) -> dict[Any, int]:
    """How many of each group are among these ids."""
    is_among = places_in(ids, np.concatenate([np.zeros(0, np.int64), *groups.values()])) >= 0
    parts = np.split(is_among, np.cumsum([len(group) for group in groups.values()], dtype=int))
    return {value: int(np.count_nonzero(part)) for value, part in zip(groups, parts, strict=False)}


def _numbers(joined: str | None) -> np.ndarray:
    return np.fromstring(joined or "", np.int64, sep=",")


class _Joined(Aggregate):
    """Whole numbers as one text, which numpy reads without making an object of each."""

    function = "group_concat"
    output_field = TextField()
    empty_result_set_value = None

    def as_postgresql(self, compiler: Any, connection: Any, **extra_context: Any) -> Any:
        return self.as_sql(compiler, connection, template="string_agg((%(expressions)s)::text, ',')")


def places_in(ids: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The place of each wanted id among these, or -1. Far quicker than a search for each."""
    if not len(ids):
        return np.full(wanted.shape, -1)
    before, after = ids.min() - 1, ids.max() + 1
    table = np.zeros(after - before + 1, np.int32)  # the pages between two imports' ids stay untouched
    table[ids - before] = np.arange(1, len(ids) + 1)
    return table.take(wanted - before, mode="clip").astype(np.intp) - 1


def distinct(values: np.ndarray) -> np.ndarray:
    """As `np.unique`, which hashes them, and takes ten times as long."""
    ordered = np.sort(values)
    return ordered[np.diff(ordered, prepend=ordered[:1] - 1) > 0]


def first_rows(groups: np.ndarray, among: np.ndarray, count: int) -> np.ndarray:
    """For each of `count` groups, its first row among these. One past the last row if it has none."""
    rows = np.full(count, len(groups))
    np.minimum.at(rows, groups[among], np.flatnonzero(among))
    return rows


def among(ids: Iterable[int]) -> RawSQL:
    """Ids for an `__in` lookup. Given a list, Django takes longer over it than the database does."""
    return RawSQL(",".join(f"{pk:d}" for pk in ids), [])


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
