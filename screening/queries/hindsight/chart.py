"""The finds of a project's screening, with its included reports and the places where a rule said stop."""

import numpy as np

from screening.queries.hindsight.losses import Hindsight
from screening.queries.hindsight.stops import Rule
from screening.rules.figures.chart import Axis, Chart, Mark, Series
from screening.rules.figures.shapes import Ink

_DRAWN = 300  # points of the curve
_INKS = {Rule.ESTIMATE: Ink.DOUBT, Rule.TEST: Ink.MUTED}


def chart(seen: Hindsight) -> Chart | None:
    """It has no table of its own, because the page lists the same places."""
    history = seen.sequence.history
    if not history.found:
        return None
    found = np.append(0, seen.sequence.screened.found).cumsum()
    included = [each.place.screened_as for each in seen.papers if each.study and each.place.screened_as]
    steps = np.union1d(np.linspace(0, history.screened, _DRAWN).astype(int), np.array(included, int)).tolist()
    series = [Series("Relevant", Mark.LINE, Ink.ACCENT, steps, found[steps].tolist())]
    if included:
        series.append(Series("Included", Mark.DOTS, Ink.TEXT, included, found[included].tolist()))
    series += [
        Series(each.rule.capitalize(), Mark.DASHES, _INKS[each.rule], [after] * 2, [0, history.found])
        for each in seen.losses
        if (after := each.stop_after)
    ]
    return Chart(
        "Relevant citations found, with the included reports and the places where each rule said stop",
        Axis("Citations screened", 0, history.citations),
        Axis("Relevant found", 0, history.found),
        series,
        columns=[],
        rows=[],
    )
