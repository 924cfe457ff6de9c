"""Keeping a record of which model ranked a project when."""

from dataclasses import asdict

from learning.fitted import Fitted
from screening import __version__
from screening.models.projects import Project
from screening.queries.ranking.model_periods import fitted_in


def record(project: Project, fitted: Fitted) -> None:
    """Adds a row only when the model or the version differs from the last."""
    last = project.model_periods.last()
    if last is None or (last.version, fitted_in(last)) != (__version__, fitted):
        project.model_periods.create(version=__version__, fitted=asdict(fitted))
