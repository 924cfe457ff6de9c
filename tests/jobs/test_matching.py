"""An import compares what it does not keep in memory: whole abstracts, ids and the record's other fields."""

import pytest

from tests.searches import pool_of
from tests.support import import_text

OPENING = "We gave walnut oil or seawater to sailors on long voyages, and counted their red cells. " * 10


def trial(rest):
    return f"TY  - JOUR\nTI  - Walnut oil for anaemia in adult sailors\nAB  - {OPENING}{rest}\nER  -\n"


@pytest.mark.parametrize("place", ["Registered as ", "\nID  - ", "\nKW  - ", "\nUR  - https://example.org/"])
def test_twin_trials_stay_apart_in_later_imports_and_each_is_recognised(lead, place):
    first, second = (trial(f"{place}NCT0990001{digit}") for digit in (1, 2))
    assert [import_text(lead, text).added for text in (first, second, second + first)] == [1, 1, 0]
    assert [citation.copies.count() for citation in pool_of(lead.project)] == [1, 1]
