"""From features and evidence to an order. The live worker and the replay both call `rank`."""

from dataclasses import dataclass, field

import numpy as np

from learning import relevance
from learning.evidence import Evidence
from learning.explanations import Explainer
from learning.fitted import Fitted
from learning.options import Basis, Options
from learning.orderings import sort_keys
from learning.text.features import Features
from learning.text.space import Space

__all__ = ["Evidence", "Ranking", "rank"]

_EXPLAINED_COLUMNS = 5000


@dataclass(frozen=True)
class Ranking:
    priority: np.ndarray  # float32 for each row, decided or not; higher is served first
    scores: np.ndarray  # float32 for each row: how relevant it looks, whatever the ordering
    basis: Basis
    explainer: Explainer
    fitted: Fitted = field(default_factory=Fitted)


def rank(features: Features, evidence: Evidence, options: Options | None = None) -> Ranking:
    """The same arguments always give the same ranking."""
    options = options or Options()
    evidence.check(len(features))
    if evidence.has_both_kinds:
        model, basis = relevance.from_decisions(features.space, evidence, options), Basis.MODEL
    else:
        model = relevance.from_terms(features.space, evidence)
        basis = Basis.TERMS if model.scores.any() else Basis.RANDOM
    chance = np.random.default_rng(options.seed).random(len(features))
    order = np.lexsort([chance, *reversed(sort_keys(features, evidence, options, model.scores))])
    priority = np.empty(len(features), dtype=np.float32)
    priority[order] = np.arange(len(features))
    explainer = _explainer(features.space, evidence, model)
    return Ranking(priority, model.scores.astype(np.float32), basis, explainer, model.fitted)


def _explainer(space: Space, evidence: Evidence, model: relevance.Relevance) -> Explainer:
    effects = model.view_weights * space.unit_values
    # Rare features are many, and each explains few citations.
    importance = abs(effects) * np.sqrt(space.prevalence)
    kept = np.flatnonzero(importance)
    if len(kept) > _EXPLAINED_COLUMNS:
        kept = np.sort(np.argpartition(-importance, _EXPLAINED_COLUMNS)[:_EXPLAINED_COLUMNS])
    terms = dict(zip(evidence.terms, model.term_weights.tolist(), strict=True))
    return Explainer(space.columns[kept], effects[kept].astype(np.float32), terms)
