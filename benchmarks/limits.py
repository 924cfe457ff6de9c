"""CPU seconds on the largest input that each limit allows, on a tenth of it, and on input past the limit."""

import io
import random
import string
import time
from collections.abc import Callable
from contextlib import suppress

from learning.text.documents import Document
from learning.text.terms import Term, rows_with_terms
from screening.formats import FormatError, Survey, read
from screening.formats.terms import read_terms


def words(count: int) -> list[str]:
    rng = random.Random(count)
    return ["".join(rng.choices(string.ascii_lowercase, k=8)) for _ in range(count)]


def terms_ready(count: int) -> Callable[[], object]:
    listed = words(count)
    return lambda: rows_with_terms([Document(listed[0])], [Term(word, 1) for word in listed])


def long_abstract(count: int) -> Callable[[], object]:
    document, terms = Document("A title", " ".join(words(count // 9))), [Term(word, 1) for word in words(200)]
    return lambda: rows_with_terms([document], terms)


def wide_table(count: int) -> Callable[[], object]:
    data = f"title,{','.join(words(count - 1))}\nA title{',include' * (count - 1)}\n".encode()

    def surveyed() -> object:
        return Survey(read(io.BytesIO(data), "wide.csv")).proposals()

    return surveyed


def term_list(count: int) -> Callable[[], object]:
    data = "".join(f"{word},1\n" for word in words(count)).encode()
    return lambda: read_terms(io.BytesIO(data))


CASES = {
    "Terms made ready": (terms_ready, [200, 2_000]),
    "Characters of an abstract, searched for 200 terms": (long_abstract, [100_000, 1_000_000]),
    "Columns of a table": (wide_table, [2_000, 20_000, 200_000]),
    "Lines of a term list": (term_list, [2_000, 20_000, 400_000]),
}

if __name__ == "__main__":
    for name, (case, sizes) in CASES.items():
        for size in sizes:
            work, began, outcome = case(size), time.process_time(), "refused"
            with suppress(FormatError):
                work()
                outcome = ""
            print(f"{name:52}{size:>10,}{time.process_time() - began:8.2f} s {outcome}")
