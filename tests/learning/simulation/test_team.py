import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from learning import allocation
from learning.simulation.reviewers import draw_panel
from learning.simulation.team import Strategy, replay_team
from learning.text.features import Features
from tests.learning.made_up_review import made_up_review

DOCUMENTS, RELEVANT = made_up_review(300)


def test_novices_err_mostly_where_they_doubt_and_experts_seldom():
    relevant = RELEVANT.repeat(20)
    panel = draw_panel(relevant, 1, 1)
    right = (panel.answers > 0) == relevant
    assert right[0, panel.doubts[0]].mean() == pytest.approx(0.6, abs=0.06)
    assert min(right[0, ~panel.doubts[0]].mean(), right[1].mean()) > 0.9
    assert not panel.doubts[1].any()
    assert not draw_panel(relevant, 1, 1, insight=0).doubts.any()


def test_the_replay_routes_and_rechecks_through_the_live_allocation(monkeypatch):
    features, panel = Features(DOCUMENTS), draw_panel(RELEVANT, 1, 1, insight=0.5)

    def run(strategy):
        return replay_team(features, RELEVANT, panel, strategy)

    routed = run(Strategy.ROUTING)
    assert routed != run(Strategy.ROUTING_WITH_RECHECKS)
    assert all(ending.by_classifier.workload >= budget for budget, ending in routed.items())
    assert [ending.by_ranking.workload for ending in routed.values()] == pytest.approx([0.5] * 3, abs=0.01)
    monkeypatch.setattr(allocation, "draw_receiver", lambda *arguments: None)
    assert routed != run(Strategy.ROUTING)


def test_simulate_compares_every_strategy(tmp_path):
    rows = [f"{each.title},{int(label)}" for each, label in zip(DOCUMENTS[:50], RELEVANT, strict=False)]
    (path := tmp_path / "review.csv").write_text("\n".join(["title,label", *rows]))
    command = ["simulate", path, "--label-column", "label", "--team"]
    call_command(*command, "3:1", "--json", stdout=(output := StringIO()))
    rows = json.loads(output.getvalue())["team"]
    assert {row["strategy"] for row in rows} == set(Strategy)
    call_command(*command, "3:1", stdout=(output := StringIO()))
    assert all(f"{row['u19']:.3f}" in output.getvalue() for row in rows)
    with pytest.raises(CommandError, match="such as 3:1"):
        call_command(*command, "3")
