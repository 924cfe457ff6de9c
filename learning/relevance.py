"""How relevant each citation looks: the linear model behind the default ordering."""

from typing import NamedTuple

import numpy as np

from learning.evidence import Evidence
from learning.fitted import Fitted, Part
from learning.options import Basis, Options
from learning.problem import Solution
from learning.text.documents import Document
from learning.text.space import Space
from learning.training import COST, TERM_VALUE, Trainer, average, term_matrix, undersample

IRRELEVANT_PER_RELEVANT = 5
IRRELEVANT_COST = 0.1  # as a share of a relevant citation's, while there are as many of each
# The two corrections to the SVM, each as a share of the spread of its scores.
ENRICHMENT_SHARE = 0.4
TYPICALITY_SHARE = 0.15
ENRICHMENT_SMOOTHING = 30  # imagined relevant citations that use words as the whole pool does


class Relevance(NamedTuple):
    scores: np.ndarray
    view_weights: np.ndarray  # for each column of the space
    term_weights: np.ndarray  # what holding each labelled term adds
    fitted: Fitted


def from_decisions(space: Space, evidence: Evidence, options: Options) -> Relevance:
    """Bagged CW-SVMs, and two corrections from the undecided citations, which an SVM never sees.

    The irrelevant citations that a ranking serves are near misses, so the SVM learns only fine distinctions.
    Enrichment restores what sets the relevant ones apart from the whole pool, and typicality that a search
    is aimed at its relevant citations, which therefore lie near its middle.
    """
    trainer, labels = Trainer(space, evidence, options), evidence.labels
    bags = undersample(labels, IRRELEVANT_PER_RELEVANT, np.random.default_rng(options.seed))
    relevant, irrelevant = np.flatnonzero(labels > 0), np.count_nonzero(labels < 0)
    # The irrelevant class's total weight grows with the root of its number, whichever of it are drawn.
    total = COST * IRRELEVANT_COST * np.sqrt(len(relevant) * irrelevant)
    fits: list[Solution] = []
    for rows in bags:
        fits.append(trainer.fit(rows, COST, total / (len(rows) - len(relevant)), *fits[-1:]))
    model = average(fits)
    scores = trainer.score(model)
    weights = trainer.view_weights(model) + space.from_topics(model.weights[1])
    enrichment, spread = _enrichment(space, relevant), scores.std()
    corrections = [
        (Part.ENRICHMENT, ENRICHMENT_SHARE, enrichment, space.score(enrichment)),
        (Part.TYPICALITY, TYPICALITY_SHARE, space.mean, space.typicality),
    ]
    if (embeddings := evidence.embeddings) is not None:
        corrections.append(
            (Part.TYPICALITY, TYPICALITY_SHARE, np.zeros(1), embeddings @ embeddings.mean(axis=0))
        )
    parts = [Part.SVM]
    for part, share, direction, along in corrections:
        if along.std() > 1e-6:
            parts.append(part)
            scale = share * spread / along.std()
            scores += scale * (along - along.mean())
            weights += scale * direction
    fitted = Fitted(
        Basis.MODEL,
        tuple(dict.fromkeys(parts)),
        models=len(fits),
        undersampled=len(fits) > 1,
        terms=len(evidence.terms),
        form=options.form if evidence.terms else "",
        solver=options.solver,
        embeddings=embeddings is not None,
    )
    return Relevance(scores, weights, TERM_VALUE * model.term_weights, fitted)


def _enrichment(space: Space, relevant: np.ndarray) -> np.ndarray:
    """The log of how much commoner each feature is among the relevant citations than in the pool."""
    holders = np.bincount(space.sparse[relevant].indices, minlength=len(space.columns)).astype(np.float32)
    return np.log(
        (holders / space.prevalence + ENRICHMENT_SMOOTHING) / (len(relevant) + ENRICHMENT_SMOOTHING)
    )


def from_terms(space: Space, evidence: Evidence) -> Relevance:
    """Without decisions to learn from: the labelled terms' levels, and likeness to the description."""
    terms = term_matrix(evidence)
    term_weights = np.array([term.level for term in evidence.terms], dtype=float)
    view_weights = space.vector(Document("", evidence.description))
    by_terms, likeness = terms @ term_weights, space.sparse @ view_weights
    # Each speaks as loudly as the other, at about the scale of a trained model's scores.
    term_scale, view_scale = (
        0.1 / part.std() if part.any() and np.ptp(part) else 0 for part in (by_terms, likeness)
    )
    scores = term_scale * by_terms + view_scale * likeness
    parts = [
        part for part, scale in ((Part.TERM_LEVELS, term_scale), (Part.DESCRIPTION, view_scale)) if scale
    ]
    fitted = Fitted(Basis.TERMS, tuple(parts), terms=len(evidence.terms) if term_scale else 0)
    return Relevance(
        scores, view_scale * view_weights, term_scale * term_weights, fitted if parts else Fitted()
    )
