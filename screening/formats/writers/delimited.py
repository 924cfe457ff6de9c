import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from ..tables.formulas import defuse
from .cells import cell_value

_CHUNK_CHARACTERS = 64 * 1024
_EMPTY: tuple[object, ...] = ("", None, [], ())  # as most cells of an export are


def write_csv(
    columns: Sequence[str], rows: Iterable[Iterable[object]], separator: str = ","
) -> Iterator[bytes]:
    """Each row holds a value for each column. None is an empty cell, and a list is joined by semicolons."""
    buffer = io.StringIO()
    # Without a byte-order mark, Excel takes UTF-8 for a Windows code page.
    buffer.write("\ufeff")
    writer = csv.writer(buffer, delimiter=separator)
    writer.writerow(map(_cell, columns))
    for row in rows:
        writer.writerow(["" if value in _EMPTY else _cell(value) for value in row])
        if buffer.tell() > _CHUNK_CHARACTERS:
            yield buffer.getvalue().encode(errors="replace")
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue().encode(errors="replace")


def _cell(value: object) -> object:
    value = cell_value(value)
    return defuse(value) if isinstance(value, str) else value
