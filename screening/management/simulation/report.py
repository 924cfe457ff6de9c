"""Replays, told to a person: a table of figures and the recall curves."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from learning.evidence import Evidence
from learning.options import Options
from learning.simulation import metrics
from learning.simulation.replay import Replay, outcome_of_stopping
from learning.simulation.stops import stops
from learning.text.features import Features

_WIDTH, _HEIGHT = 60, 10
_MARKS = "*o+x#@"


def figures(replays: Mapping[str, Replay], features: Features, evidence: Evidence, options: Options) -> str:
    first = next(iter(replays.values()))
    total = len(first.order)
    half = max(total // 2, first.started_with)
    lines = [
        f"{total:,} citations, {first.relevant.sum():,} relevant",
        "",
        f"{'Ordering':18}{'Loss':>7}{'95% recall after':>20}{'Work saved':>12}{'Sensitivity':>13}{'U19':>7}",
    ]
    for name, replay in replays.items():
        needed = metrics.screened_to_recall(replay.relevant)
        outcome = outcome_of_stopping(replay, half, features, evidence, options)
        lines.append(
            f"{name:18}{metrics.loss(replay.relevant[replay.started_with :]):7.4f}"
            f"{f'{needed:,} ({needed / total:.1%})':>20}{metrics.work_saved(replay.relevant):12.1%}"
            f"{outcome.sensitivity:13.1%}{outcome.u19:7.3f}"
        )
    notes = [
        "Loss is 0 for a perfect order and 0.5 for a random one.",
        "Work saved is at 95% recall, over a random order.",
        f"Sensitivity and U19: screen {half:,} citations, then only those that the model calls relevant.",
    ]
    return "\n".join([*lines, "", *notes])


def stopping(replays: Mapping[str, Replay]) -> str:
    lines = [f"{'Ordering':18}{'Stopping rule':15}{'Stops after':>18}{'Recall then':>13}"]
    for name, replay in replays.items():
        for rule, screened in stops(replay).items():
            effort = f"{screened:,} ({screened / len(replay.order):.1%})"
            lines.append(f"{name:18}{rule:15}{effort:>18}{_recall(replay)[screened]:13.1%}")
    note = "Both aim at 95% recall. The test assumes relevance or random order, the estimate relevance order."
    return "\n".join([*lines, "", note])


def _recall(replay: Replay) -> np.ndarray:
    """After no decision, after one, and so on."""
    return np.cumsum([0, *replay.relevant]) / replay.relevant.sum()


def text_chart(replays: Mapping[str, Replay]) -> str:
    grid = np.full((_HEIGHT + 1, _WIDTH + 1), " ")
    marks = dict(zip(replays, _MARKS, strict=False))
    for name, replay in reversed(list(replays.items())):
        recall = _recall(replay)[np.linspace(0, len(replay.order), _WIDTH + 1).astype(int)]
        grid[(recall * _HEIGHT).astype(int), np.arange(_WIDTH + 1)] = marks[name]
    rows = [f"{row / _HEIGHT:4.0%} |{''.join(grid[row])}".rstrip() for row in range(_HEIGHT, -1, -1)]
    key = "   ".join(f"{mark} {name}" for name, mark in marks.items())
    axis = [f"     +{'-' * (_WIDTH + 1)}", f"      0%{'share screened':^{_WIDTH - 5}}100%"]
    return "\n".join([f"Recall   {key}", *rows, *axis])


def save_chart(replays: Mapping[str, Replay], path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    figure = Figure(figsize=(7, 4.5), layout="constrained")
    axes = figure.subplots()
    for name, replay in replays.items():
        axes.plot(_recall(replay), label=name)
    total = len(next(iter(replays.values())).order)
    axes.plot([0, total], [0, 1], ":", color="grey", label="chance")
    axes.set(xlabel="Citations screened", ylabel="Relevant citations found", xlim=(0, total), ylim=(0, 1.02))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right", frameon=False)
    figure.savefig(path, dpi=150)
