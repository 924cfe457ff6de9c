"""Querysets whose SQL is built once, for the few that every decision runs.

Django takes several times as long to build a small query as the database takes to answer it. A decorated
function is therefore called only once, with placeholders for its arguments. It may pass them to the ORM, and
must do nothing else with them, nor read anything that changes, such as the clock. Arguments are positional,
and each is an int, a str, a datetime or a list of ids. Any other, such as a stage, is passed as it is.
There is one statement for each such value, and for each length of list.

This relies on Django's internals, so an import contract keeps it to the modules that use it now.
"""

from collections.abc import Callable, Collection, Hashable, Iterator
from datetime import datetime
from functools import lru_cache
from itertools import count, islice
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connection, models
from django.db.models import Expression, QuerySet
from django.db.models.sql import Query, UpdateQuery

P = ParamSpec("P")
Row = TypeVar("Row")
Change = tuple[QuerySet, dict[str, Any]]  # which rows, and the values to set
Shape = tuple[Hashable, ...]  # each argument's type, a list's length, or the argument itself

_FIELDS = {int: models.BigIntegerField, str: models.TextField, datetime: models.DateTimeField}
_SHAPES_KEPT = 80


def select(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """For a queryset of whole models, with `select_related` of required keys, or of `values_list` tuples."""

    @lru_cache(_SHAPES_KEPT)
    def statement(shape: Shape) -> _Select:
        return _Select(build(*_parameters(shape)).query)  # type: ignore[call-arg, arg-type]

    def run(*arguments: Any) -> list[Row]:
        try:
            return statement(_shape(arguments)).rows(arguments)
        except (EmptyResultSet, OverflowError):  # an empty list, or an id larger than SQLite could hold
            return []

    return run  # type: ignore[return-value]


def first(build: Callable[P, QuerySet[Any, Row]]) -> Callable[Concatenate[int, P], list[Row]]:
    """Like `select`, with the most rows to return as an added first argument."""

    @lru_cache(_SHAPES_KEPT)
    def limited(limit: int) -> Callable[..., list[Row]]:
        return select(lambda *arguments: build(*arguments)[:limit])  # type: ignore[call-arg]

    return lambda limit, *arguments: limited(limit)(*arguments)  # type: ignore[return-value]


def update(build: Callable[P, Change]) -> Callable[P, int]:
    """Calling the result returns how many rows it changed."""

    @lru_cache(_SHAPES_KEPT)
    def statement(shape: Shape) -> _Statement:
        rows, values = build(*_parameters(shape))  # type: ignore[call-arg, arg-type]
        query: Any = rows.query.chain(UpdateQuery)
        query.add_update_values(values)
        return _Statement(query)

    def run(*arguments: Any) -> int:
        with connection.cursor() as cursor:
            statement(_shape(arguments)).execute(cursor, arguments)
            return cursor.rowcount

    return run  # type: ignore[return-value]


class _Place(NamedTuple):
    """Of a value among the arguments, with their lists laid out."""

    number: int


class _Parameter(Expression):
    def __init__(self, kind: type, places: tuple[_Place, ...]) -> None:
        super().__init__(_FIELDS[kind]())
        self.places = places

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        if not self.places:
            raise EmptyResultSet
        return f"({', '.join(['%s'] * len(self.places))})", list(self.places)


class _Statement:
    def __init__(self, query: Query) -> None:
        self.compiler: Any = query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = self.compiler.as_sql()

    def execute(self, cursor: Any, arguments: tuple) -> None:
        values = list(_values(arguments))
        cursor.execute(self.sql, [values[p.number] if isinstance(p, _Place) else p for p in self.parameters])


class _Select(_Statement):
    def __init__(self, query: Query) -> None:
        super().__init__(query)
        self.columns = [column for column, *_ in self.compiler.select]
        self.converters = self.compiler.get_converters(self.columns)
        self.layout = None if query.values_select else self.compiler.klass_info

    def rows(self, arguments: tuple) -> list:
        with connection.cursor() as cursor:
            self.execute(cursor, arguments)
            rows = self.compiler.apply_converters(cursor.fetchall(), self.converters)
        return [self._instance(self.layout, row) if self.layout else tuple(row) for row in rows]

    def _instance(self, layout: dict[str, Any], row: list) -> models.Model:
        values = {self.columns[place].target.attname: row[place] for place in layout["select_fields"]}
        instance = layout["model"].from_db(DEFAULT_DB_ALIAS, list(values), list(values.values()))
        for related in layout.get("related_klass_infos", ()):
            related["field"].set_cached_value(instance, self._instance(related, row))
        return instance


def _is_list(argument: object) -> bool:
    return isinstance(argument, Collection) and not isinstance(argument, str)


def _shape(arguments: tuple) -> Shape:
    return tuple(
        len(each) if _is_list(each) else next((kind for kind in _FIELDS if isinstance(each, kind)), each)
        for each in arguments
    )


def _parameters(shape: Shape) -> Iterator[object]:
    places = map(_Place, count())
    for kind in shape:
        if isinstance(kind, int):
            yield _Parameter(int, tuple(islice(places, kind)))
        elif isinstance(kind, type):
            yield _Parameter(kind, (next(places),))
        else:
            yield kind


def _values(arguments: tuple) -> Iterator[object]:
    for argument in arguments:
        if _is_list(argument):
            yield from argument
        elif isinstance(argument, datetime):
            yield connection.ops.adapt_datetimefield_value(argument)
        elif isinstance(argument, int | str):
            yield argument
