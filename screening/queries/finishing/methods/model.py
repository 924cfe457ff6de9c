"""A model that ranked the records, in words. learning.fitted says what can be known of one."""

from collections.abc import Iterator

from learning.fitted import Fitted, Part
from learning.options import Solver
from screening.queries.finishing.methods.references import WALLACE_2012
from screening.queries.finishing.methods.text import Sentence, clause, say

PARTS: dict[str, str] = {
    Part.ENRICHMENT: "how much more common a record's words were in the relevant records than in all records",
    Part.TYPICALITY: "how typical a record was of the search results",
    Part.TERM_LEVELS: "the terms that the team had labelled",
    Part.DESCRIPTION: "likeness to the description of the review",
}


def score(fitted: Fitted) -> Sentence:
    """A clause that names each part of the score."""
    parts = [_svm(fitted) if part == Part.SVM else clause(PARTS.get(part, "")) for part in fitted.parts]
    return clause("{parts}", parts=[part for part in parts if part.text])


def _svm(fitted: Fitted) -> Sentence:
    models = (
        "one linear support vector machine"
        if fitted.models == 1
        else "the mean of {models} linear support vector machines"
    )
    views = "titles, abstracts and keywords" + (", with sentence embeddings" if fitted.embeddings else "")
    drawn = ", each trained on a random sample of the irrelevant records" if fitted.undersampled else ""
    return clause(f"{models} (over {views}{drawn})", models=fitted.models)


def constraints(used: list[Fitted]) -> Iterator[Sentence]:
    """Of all the models that ranked some record."""
    if constrained := [fitted for fitted in used if fitted.terms and Part.SVM in fitted.parts]:
        counts = {fitted.terms for fitted in constrained}
        exact = {fitted.solver for fitted in constrained} == {Solver.CVXOPT}
        yield say(
            "terms",
            f"The weights were constrained by {'up to ' if len(counts) > 1 else ''}"
            "{terms:term} that the team had labelled (CW-SVM with {forms} constraints"
            f"{', solved with CVXOPT' if exact else ''}; {{wallace}}).",
            terms=max(counts),
            forms=list(dict.fromkeys(fitted.form for fitted in constrained)),
            wallace=WALLACE_2012,
        )
