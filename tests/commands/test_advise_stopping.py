import json

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from learning.simulation.replay import Replay
from learning.simulation.stops import stops
from tests.learning.stopping.test_remaining import ranked_review

RELEVANT = ranked_review(size=1500)
LABELS = RELEVANT.astype(int).tolist()


@pytest.fixture
def advise(tmp_path, capsys):
    def run(labels, *flags):
        path = tmp_path / "screened.csv"
        path.write_text("title,label\n" + "".join(f"Trial {n},{label}\n" for n, label in enumerate(labels)))
        call_command("advise_stopping", path, "--label-column", "label", *flags)
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in flags else printed

    return run


def until(screened):
    return LABELS[:screened] + [""] * (1500 - screened)


def test_the_stops_are_those_of_a_replay_and_ignore_later_rows(advise):
    given = advise(LABELS, "--json")["stops"]
    assert given == stops(Replay(np.arange(1500), RELEVANT, 0))
    stop = given["estimate"]
    assert advise(LABELS[:stop] + [1] * (1500 - stop), "--json")["stops"]["estimate"] == stop
    assert advise(until(stop), "--json")["stops"] == {"estimate": stop, "test": 1500}


def test_the_advice_grows_firmer_as_screening_goes_on(advise):
    given = advise(LABELS, "--json")["stops"]
    assert "no advice until a relevant citation is found" in advise(until(0))
    assert "an estimate needs at least 50" in advise(until(40))
    assert "Keep screening: the chance" in advise(until(300))
    assert "You can probably stop" in advise(until(given["estimate"]))
    assert "You can stop: with 95% confidence" in advise(until(given["test"]))
    assert f"The estimate first allowed a stop after {given['estimate']:,}" in advise(LABELS)


def test_it_gives_the_chance_and_the_price_of_going_on(advise):
    figures, said = advise(until(600), "--json"), advise(until(600), "--seconds", "60")
    assert (figures["citations"], figures["screened"], figures["found"]) == (1500, 600, sum(LABELS[:600]))
    assert f"is {int(100 * figures['chance'])}%." in said
    finds = round(figures["remaining"]["expected"])
    assert f"the other 900 would take about 15 hours, and find about {finds} more" in said
    assert advise(until(600), "--json", "--target", "80")["chance"] > figures["chance"]


def test_hand_picked_decisions_are_no_evidence(advise):
    assert advise(until(1400), "--json", "--hand-picked", "1400")["stops"] == {"test": 1500, "estimate": 1500}


@pytest.mark.parametrize(
    ("labels", "flags", "message"),
    [
        ([1, "maybe", ""], [], "Line 3: “label” holds “maybe”"),
        ([1, 0, -1], [], "both 0 and -1"),
        ([1, 0], ["--target", "0.95"], "--target is a percentage"),
        ([1, 0], ["--target", "nan"], "--target is a percentage"),
        ([1, 0], ["--hand-picked", "3"], "from 0 to the 2 decisions"),
        ([1, 0], ["--seconds", "0"], "--seconds must be above 0"),
    ],
)
def test_bad_input_is_refused_with_its_cause(advise, labels, flags, message):
    with pytest.raises(CommandError, match=message):
        advise(labels, *flags)
