"""How relevant each citation looks: the linear model behind the default ordering."""

from typing import NamedTuple

import numpy as np

from learning.bagging import BAGS
from learning.evidence import Evidence
from learning.fitted import Fitted, Part
from learning.options import Basis, Options
from learning.text.documents import Document
from learning.text.hashing import View
from learning.text.space import Space
from learning.training import TERM_VALUE, Trainer, term_matrix

# The corrections to the SVMs, each as a share of the spread of their scores.
ENRICHMENT_SHARE = 0.4
TYPICALITY_SHARE = 0.15
PROTOCOL_SHARE = 0.5  # before any find
PROTOCOL_MEANING_SHARE = 0.4  # likewise
KEY_PAPERS_SHARE = 1.5  # likewise
PROTOCOL_FINDS = 10  # the protocol's share is halved after this many
ENRICHMENT_SMOOTHING = 8  # imagined relevant citations that use words as the whole pool does


class Relevance(NamedTuple):
    scores: np.ndarray
    view_weights: np.ndarray  # for each column of the space
    term_weights: np.ndarray  # what holding each labelled term adds
    fitted: Fitted


class _Likeness(NamedTuple):
    parts: tuple[Part, ...]
    share: float
    direction: np.ndarray  # over the columns of the space
    along: np.ndarray  # for each row


def from_decisions(space: Space, evidence: Evidence, options: Options) -> Relevance:
    """Bagged CW-SVMs, corrected by the whole pool and by what the team knew before it began.

    The irrelevant citations that a ranking serves are near misses, so an SVM learns mostly fine distinctions.
    Enrichment restores what sets the relevant ones apart from the whole pool, and typicality that a search
    is aimed at its relevant citations, which therefore lie near its middle.
    """
    trainer, relevant = Trainer(space, evidence, options), np.flatnonzero(evidence.labels > 0)
    model = trainer.fit_bagged()
    scores = trainer.score(model)
    weights = trainer.view_weights(model) + space.from_topics(model.weights[1])
    enrichment, spread = _enrichment(space, relevant), scores.std()
    corrections = [
        _Likeness((Part.ENRICHMENT,), ENRICHMENT_SHARE, enrichment, space.score(enrichment)),
        _Likeness((Part.TYPICALITY,), TYPICALITY_SHARE, space.mean, space.typicality),
        *_known_before(space, evidence),
    ]
    parts = [Part.SVM]
    for named, share, direction, along in corrections:
        if along.std() > 1e-6:
            parts += named
            scale = share * spread / along.std()
            scores += scale * (along - along.mean())
            weights += scale * direction
    fitted = Fitted(
        Basis.MODEL,
        tuple(dict.fromkeys(parts)),
        models=BAGS,
        undersampled=True,
        terms=len(evidence.terms),
        form=options.form if evidence.terms else "",
        solver=options.solver,
        embeddings=evidence.embeddings is not None,
        undecided=bool(len(trainer.undecided)),
        publication_types=space.holds(View.PUBLICATION_TYPES),
        missing_abstracts=space.holds(View.NO_ABSTRACT),
        full_texts=evidence.full_texts is not None and bool(evidence.full_texts[relevant].any()),
        answers=trainer.answers is not None,
    )
    return Relevance(scores, weights, TERM_VALUE * model.term_weights, fitted)


def _enrichment(space: Space, relevant: np.ndarray) -> np.ndarray:
    """The log of how much commoner each feature is among the relevant citations than in the pool."""
    holders = np.bincount(space.sparse[relevant].indices, minlength=len(space.columns)).astype(np.float32)
    return np.log(
        (holders / space.prevalence + ENRICHMENT_SMOOTHING) / (len(relevant) + ENRICHMENT_SMOOTHING)
    )


def _known_before(space: Space, evidence: Evidence) -> list[_Likeness]:
    """Likeness to the protocol, and to the key papers. Each gives way as relevant citations are found."""
    finds, papers = np.count_nonzero(evidence.labels > 0), len(evidence.key_papers)
    texts = {Part.DESCRIPTION: evidence.description, Part.CRITERIA: evidence.criteria}
    vectors = {part: space.vector(Document("", text)) for part, text in texts.items() if text}
    found, fade = [], PROTOCOL_FINDS / (PROTOCOL_FINDS + finds)
    if telling := {part: vector for part, vector in vectors.items() if vector.any()}:
        direction = np.sum(list(telling.values()), axis=0)
        found.append(_Likeness(tuple(telling), PROTOCOL_SHARE * fade, direction, space.sparse @ direction))
    if evidence.embeddings is not None and evidence.protocol_embedding is not None:
        along = evidence.embeddings @ evidence.protocol_embedding
        found.append(_Likeness(tuple(vectors), PROTOCOL_MEANING_SHARE * fade, np.zeros(1), along))
    if papers:
        share, direction = KEY_PAPERS_SHARE * papers / (papers + finds), space.centre(evidence.key_papers)
        found.append(_Likeness((Part.KEY_PAPERS,), share, direction, space.sparse @ direction))
    return found


def from_terms(space: Space, evidence: Evidence) -> Relevance:
    """Without decisions to learn from: the terms' levels, and likeness to the protocol and the key papers."""
    levels = np.array([term.level for term in evidence.terms], dtype=float)
    by_terms = term_matrix(evidence) @ levels
    term_scale = _even_scale(by_terms)
    scores, view_weights = term_scale * by_terms, np.zeros(len(space.columns), np.float32)
    parts = [Part.TERM_LEVELS] if term_scale else []
    for likeness in _known_before(space, evidence):
        if scale := _even_scale(likeness.along):
            parts += likeness.parts
            scores += scale * likeness.along
            view_weights += scale * likeness.direction
    fitted = Fitted(Basis.TERMS, tuple(dict.fromkeys(parts)), terms=len(evidence.terms) if term_scale else 0)
    return Relevance(scores, view_weights, term_scale * levels, fitted if parts else Fitted())


def _even_scale(part: np.ndarray) -> float:
    """Has each part speak as loudly as the others, at about the scale of a trained model's scores."""
    return 0.1 / float(part.std()) if part.any() and np.ptp(part) else 0
