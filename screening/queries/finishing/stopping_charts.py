"""The charts of the "Can we stop?" page, each with its figures as a table."""

import numpy as np

from screening.queries.finishing.expectations import BANDS, MORE_DECISIONS, Expectations
from screening.queries.finishing.stopping import Advice
from screening.rules.figures.chart import Axis, Chart, Mark, Series
from screening.rules.figures.shapes import Ink

NAMES = RECALL, PROBABILITIES, LEARNING = "recall", "probabilities", "learning"
_DRAWN, _TABULATED = 300, 20  # points of the recall curve


def charts(advice: Advice, expected: Expectations | None) -> dict[str, Chart]:
    """Those that there is something to draw for, by name."""
    drawn = {}
    if advice.sequence.history.screened:
        drawn[RECALL] = _recall(advice)
    if expected and sum(expected.histogram):
        drawn[PROBABILITIES] = _probabilities(expected.histogram)
    if expected and len(expected.points.decisions):
        drawn[LEARNING] = _learning(expected)
    return drawn


def _recall(advice: Advice) -> Chart:
    history = advice.sequence.history
    found = np.append(0, advice.sequence.screened.found).cumsum()
    in_all = history.found + (advice.remaining.expected if advice.remaining else 0)

    def steps(most: int) -> list[int]:
        return np.unique(np.linspace(0, history.screened, most + 1).astype(int)).tolist()

    return Chart(
        "Relevant citations found, against random order",
        Axis("Citations screened", 0, history.citations),
        Axis("Relevant found", 0, in_all),
        [
            Series("Your screening", Mark.LINE, Ink.ACCENT, steps(_DRAWN), found[steps(_DRAWN)].tolist()),
            Series("Random order", Mark.DASHES, Ink.MUTED, [0, history.citations], [0, in_all]),
        ],
        ["Screened", "Relevant found", "In random order"],
        [
            [f"{n:,}", f"{found[n]:,}", f"{in_all * n / history.citations:,.1f}"]
            for n in steps(_TABULATED)[1:]
        ],
    )


def _probabilities(counts: list[int]) -> Chart:
    edges = np.linspace(0, 1, BANDS + 1).tolist()
    return Chart(
        "The model's probabilities for the unread citations",
        Axis("Probability of being relevant", 0, 1, "{:.0%}", 0.1),
        Axis("Unread citations", 0, max(counts)),
        [Series("Unread citations", Mark.BARS, Ink.ACCENT, edges, counts)],
        ["Probability", "Unread citations"],
        [[f"{edges[i]:.0%} to {edges[i + 1]:.0%}", f"{count:,}"] for i, count in enumerate(counts)],
    )


def _learning(expected: Expectations) -> Chart:
    decisions, auc, accuracy = (measure.tolist() for measure in expected.points)
    series = [Series("Measured", Mark.DOTS, Ink.ACCENT, decisions, auc)]
    rows = [[f"{n:,}", f"{a:.3f}", f"{b:.3f}"] for n, a, b in zip(decisions, auc, accuracy, strict=True)]
    end = decisions[-1]
    if forecast := expected.forecast:
        end += MORE_DECISIONS
        for name, mark, xs in (
            ("Fitted", Mark.LINE, np.linspace(decisions[0], decisions[-1])),
            ("Forecast", Mark.DASHES, np.linspace(decisions[-1], end)),
        ):
            series.append(Series(name, mark, Ink.MUTED, xs.tolist(), forecast.curve.at(xs).tolist()))
        rows.append([f"{end:,} (forecast)", f"{forecast.later:.3f} ± {forecast.error:.3f}", ""])
    return Chart(
        "How well the model tells screened citations apart",
        Axis("Decisions learnt from", 0, end),
        Axis("AUC", min(0.5, *(min(each.ys) for each in series)), 1, "{:.1f}", 0.1),
        series,
        ["Decisions", "AUC", "Accuracy"],
        rows,
    )
