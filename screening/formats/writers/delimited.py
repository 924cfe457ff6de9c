import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from ..tables.formulas import defuse
from .cells import cell_value

_CHUNK_CHARACTERS = 64 * 1024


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
        writer.writerow([_cell(value) if value or value == 0 else "" for value in row])
        if buffer.tell() > _CHUNK_CHARACTERS:
            yield buffer.getvalue().encode(errors="replace")
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue().encode(errors="replace")


def _cell(value: object) -> object:
    if isinstance(value, str):
        return defuse(value)
    return defuse(text) if isinstance(text := cell_value(value), str) else value
