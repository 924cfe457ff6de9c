"""What a project may choose about its ranking, with the defaults."""

from dataclasses import dataclass
from enum import StrEnum


class Ordering(StrEnum):
    RELEVANCE = "relevance"
    RANDOM = "random"
    UNCERTAINTY = "uncertainty"
    COFEATURE = "cofeature"
    COFEATURE_CWSVM = "cofeature_cwsvm"
    VALUE_PER_SECOND = "value_per_second"


class ConstraintForm(StrEnum):
    POLARITY = "polarity"
    RANKED = "ranked"
    LINEAR = "linear"
    EXPONENTIAL = "exponential"


class Solver(StrEnum):
    FAST = "fast"
    CVXOPT = "cvxopt"


class Basis(StrEnum):
    """What a ranking's scores rest on."""

    MODEL = "model"
    TERMS = "terms"
    RANDOM = "random"


@dataclass(frozen=True)
class Options:
    ordering: Ordering = Ordering.RELEVANCE
    form: ConstraintForm = ConstraintForm.RANKED
    solver: Solver = Solver.FAST
    seed: int = 0

    def __post_init__(self) -> None:
        # Stored options arrive as plain strings, and a misspelt one must not pass for a default.
        Ordering(self.ordering), ConstraintForm(self.form), Solver(self.solver)
