"""What a lead can choose about the ranking, in the words that the page and the API use."""

from dataclasses import asdict
from typing import Any, NamedTuple

from learning.options import ConstraintForm, Options, Ordering, Solver
from screening.models.projects import Project
from screening.models.ranking import RankingChoices


class Wording(NamedTuple):
    name: str
    meaning: str


OFFERED: dict[str, dict[str, Wording]] = {
    "ordering": {
        Ordering.RELEVANCE: Wording(
            "Most likely relevant first", "Finds the studies soonest. Choose it if you mean to stop early."
        ),
        Ordering.VALUE_PER_SECOND: Wording(
            "Most finds for your time", "Favours likely citations that your team would read quickly."
        ),
        Ordering.RANDOM: Wording("Random", "A fair sample, for instance to learn how many are relevant."),
        Ordering.UNCERTAINTY: Wording(
            "Hardest to call first", "Teaches the model quickly, but finds relevant citations more slowly."
        ),
        Ordering.COFEATURE: Wording(
            "Where your terms and the model disagree",
            "Looks for kinds of study that the model overlooks. Needs labelled terms.",
        ),
        Ordering.COFEATURE_CWSVM: Wording(
            "Where your terms change the model's mind",
            "The same aim, but a strong term counts for more than a weak one. Needs labelled terms.",
        ),
    },
    "form": {
        ConstraintForm.POLARITY: Wording("Polarity", "Every relevant term outweighs every irrelevant one."),
        ConstraintForm.RANKED: Wording("Ranked", "Each level of term outweighs the next."),
        ConstraintForm.LINEAR: Wording("Linear", "The levels are kept apart by even steps."),
        ConstraintForm.EXPONENTIAL: Wording("Exponential", "The steps shrink from the strongest level down."),
    },
    "solver": {
        Solver.FAST: Wording("Fast", "Winnow's own solver."),
        Solver.CVXOPT: Wording(
            "Exact (cvxopt)", "The same model as a quadratic programme. Minutes a ranking on a large review."
        ),
    },
    # The values of learning.calibration.Combination, which the web process cannot afford to import.
    "combination": {
        "posterior": Wording("Sample the posteriors", "Allows for the doubt in each of the eleven models."),
        "mean": Wording("Mean", "Each model counts the same."),
        "inverse_variance": Wording("Inverse variance", "A surer model counts for more."),
    },
}
DEFAULTS = asdict(Options()) | {"combination": "posterior"}


def choices(project: Project) -> dict[str, Any]:
    """A value for each name in OFFERED, and whether the semantic view is wanted."""
    stored = RankingChoices.objects.filter(project=project).first() or RankingChoices()
    chosen = {name: getattr(stored, name) or DEFAULTS[name] for name in OFFERED}
    return chosen | {"semantic": stored.semantic}
