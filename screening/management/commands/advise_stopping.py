import json
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from django.core.management import CommandError

from learning.simulation.stops import first_stops, passes_test
from learning.stopping.history import History
from learning.stopping.hypergeometric import irrelevant_needed, p_value
from learning.stopping.remaining import CHANCE_TO_STOP, MIN_SERVED, MIN_SHARE_SERVED, estimate_remaining
from screening.management.base import WinnowCommand
from screening.management.simulation.review import read_screening
from screening.models.stopping import DEFAULT_RECALL_TARGET, MIN_RECALL_TARGET
from screening.rules.wording import about, chance, counted, duration, p_is, percent


class Command(WinnowCommand):
    help = "Say whether a screening that was done elsewhere, most likely relevant first, can stop."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", type=Path, help="all the citations, in the order screened")
        add("--label-column", required=True, metavar="NAME", help="1, 0, or empty if not screened")
        add("--target", type=float, default=100 * DEFAULT_RECALL_TARGET, metavar="PERCENT", help="of recall")
        add("--hand-picked", type=int, default=0, metavar="N", help="the first N decisions were not ranked")
        add("--seconds", type=float, default=30, help="of reading for each citation (default: 30)")
        add("--json", action="store_true", help="print the figures as JSON")

    def handle(self, *args: Any, file: Path, hand_picked: int, seconds: float, **given: Any) -> None:
        target = round(given["target"] / 100, 3)
        if not MIN_RECALL_TARGET <= target <= 1:
            raise CommandError(
                f"--target is a percentage from {100 * MIN_RECALL_TARGET:g} to 100, such as 95."
            )
        if not 0 < seconds <= 3600:
            raise CommandError("--seconds must be above 0, and at most 3600.")
        relevant, unscreened, warnings = read_screening(file, given["label_column"])
        if not 0 <= hand_picked <= len(relevant):
            raise CommandError(
                f"--hand-picked must be from 0 to the {len(relevant):,} decisions in the file."
            )
        for warning in warnings:
            self.stderr.write(warning)
        history = History(len(relevant) + unscreened, relevant, np.arange(len(relevant)) >= hand_picked)
        stops = first_stops(relevant, hand_picked, target, unscreened)
        if given["json"]:
            self.stdout.write(json.dumps({"stops": stops, **_figures(history, target)}))
        else:
            self.stdout.write("\n".join([*_now(history, target, seconds), *_earlier(history, stops)]))


def _figures(history: History, target: float) -> dict[str, Any]:
    left = estimate_remaining(history)
    return {
        "citations": history.citations,
        "screened": history.screened,
        "found": history.found,
        "p_value": p_value(history, target),
        "chance": left and left.chance(history, target),
        "remaining": left and {"expected": left.expected, "low": left.low, "high": left.high},
    }


def _now(history: History, target: float, seconds: float) -> Iterator[str]:
    yield f"Screened: {history.screened:,} of {history.citations:,}. Relevant: {history.found:,}."
    if not history.unscreened:
        return
    if not history.found:
        yield "Keep screening: there is no advice until a relevant citation is found."
        return
    goal, left = f"at least {percent(target)} of the relevant citations", estimate_remaining(history)
    p = p_is(p_value(history, target))
    if passes_test(history, target):
        yield f"You can stop: with 95% confidence, you have found {goal} ({p})."
    else:
        if left:
            answer = "You can probably stop" if left.meets(history, target) else "Keep screening"
            odds = chance(left.chance(history, target))
            yield f"{answer}: the chance that you have found {goal} is {odds}."
            yield f"Winnow advises stopping from a chance of {percent(CHANCE_TO_STOP)}."
            yield (
                f"To read the other {history.unscreened:,} would take about "
                f"{duration(history.unscreened * seconds / 3600)}, "
                f"and find {about(left.expected, 'more relevant citation')}."
            )
        else:
            needs = f"{MIN_SERVED} ranked decisions and {percent(MIN_SHARE_SERVED)} of the citations"
            yield f"Keep screening: an estimate needs at least {needs}."
        run = counted(irrelevant_needed(history, target), "more irrelevant citation")
        yield f"The statistical test has not passed ({p}). It would after {run} in a row."
    yield "This holds only if the rows are in the order screened, and the most likely relevant came first."


def _earlier(history: History, stops: dict[str, int]) -> Iterator[str]:
    for rule, screened in stops.items():
        if screened < history.screened:
            since = counted(int(history.relevant[screened:].sum()), "relevant citation")
            yield (
                f"The {rule} first allowed a stop after {screened:,} ({screened / history.citations:.0%}). "
                f"You found {since} after that."
            )
