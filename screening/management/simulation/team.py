"""`simulate --team`: the ways of sharing out work, compared on one review."""

import json
import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from typing import Any

import numpy as np
from django.core.management import CommandError

from learning.evidence import Evidence
from learning.options import Options
from learning.simulation.reviewers import draw_panel
from learning.simulation.team import BUDGETS, TOTAL, Strategy, replay_team
from learning.text.features import Features


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--team", type=_team, metavar="NOVICES:EXPERTS", help="compare ways to share work in a simulated team"
    )
    add(
        "--insight",
        type=float,
        default=1.0,
        metavar="SHARE",
        help="with --team: how many of their hard citations novices recognise, from 0 to 1 (default: 1)",
    )


def check(given: dict[str, Any]) -> None:
    if not 0 <= given["insight"] <= 1:
        raise CommandError("--insight is a share, from 0 to 1.")
    if given["team"] and (given["chart"] or len(given["ordering"] or ()) > 1):
        raise CommandError("--team takes one --ordering, and draws no --chart.")


def compare(
    features: Features,
    relevant: np.ndarray,
    start: Sequence[int],
    evidence: Evidence,
    options: Options,
    given: dict[str, Any],
) -> str:
    novices, experts = given["team"]
    panel = draw_panel(relevant, novices, experts, given["insight"], options.seed)
    runs = {each: replay_team(features, relevant, panel, each, start, evidence, options) for each in Strategy}
    if given["json"]:
        rows = [
            {"strategy": strategy, "budget": budget, "ending": name, **outcome._asdict()}
            for strategy, run in runs.items()
            for budget, ending in run.items()
            for name, outcome in ending._asdict().items()
        ]
        return json.dumps({"team": rows})
    lines = [f"U19 with simulated reviewers (novices: {novices}, experts: {experts})."]
    lines.append("100% is what it would cost for one expert to read every citation.")
    endings = ["what the model calls relevant", f"the likeliest, until {TOTAL:.0%} is spent in all"]
    for place, wording in enumerate(endings):
        lines += ["", f"When the team stops, an expert reads {wording}:"]
        lines.append(f"{'Spent by the team':26}" + "".join(f"{budget:7.0%}" for budget in BUDGETS))
        for strategy, run in runs.items():
            lines.append(f"{strategy:26}" + "".join(f"{ending[place].u19:7.3f}" for ending in run.values()))
    return "\n".join(lines)


def _team(text: str) -> tuple[int, int]:
    if not (sizes := re.fullmatch(r"([1-9]\d?):([1-9]\d?)", text)):
        raise ArgumentTypeError("give from 1 to 99 novices and experts, such as 3:1")
    return int(sizes[1]), int(sizes[2])
