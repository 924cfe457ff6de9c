import pytest

from screening.actions import pacing
from tests.support import at_once


@pytest.mark.django_db(transaction=True)
def test_workers_that_ask_at_once_get_turns_apart(monkeypatch):
    monkeypatch.setattr(pacing, "time", lambda: 1000.0)
    assert sorted(at_once(lambda _: pacing.reserve("pubmed", 0.5), range(4))) == [0, 0.5, 1, 1.5]
    assert pacing.reserve("another", 0.5) == 0
    monkeypatch.setattr(pacing, "time", lambda: 10.0)
    assert pacing.reserve("pubmed", 0.5) == 0
