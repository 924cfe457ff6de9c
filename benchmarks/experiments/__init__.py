"""The experiments of Wallace (2012) on COPD and proton beam. Each module gives one table's rows."""

from collections.abc import Iterator, Sequence

Rows = Iterator[tuple[str, Sequence[float]]]
