"""Which model ranked a project when."""

from dataclasses import asdict
from typing import Any

from learning.fitted import Fitted
from screening.models.ranking import ModelPeriod


def fitted_in(period: ModelPeriod) -> Fitted | None:
    """None for a row that is no description of a model, as an archive may hold anything."""
    stored: dict[str, Any] = {
        name: tuple(map(str, value)) if isinstance(value, list) else value
        for name, value in period.fitted.items()
    }
    kinds = {name: type(default) for name, default in asdict(Fitted()).items()}
    return Fitted(**stored) if all(type(stored[name]) is kinds.get(name) for name in stored) else None
