"""What a ranking really fitted, in a form that can be stored and put into a methods text."""

from dataclasses import dataclass
from enum import StrEnum

from learning.options import Basis


class Part(StrEnum):
    """A part of the score. The values are stored, so none is ever renamed or given another meaning."""

    SVM = "svm"
    ENRICHMENT = "enrichment"
    TYPICALITY = "typicality"
    TERM_LEVELS = "term_levels"
    DESCRIPTION = "description"
    CRITERIA = "criteria"
    KEY_PAPERS = "key_papers"


@dataclass(frozen=True)
class Fitted:
    """A project stores a row whenever this changes, so it holds nothing that moves with every decision.

    A new field needs a default that is true of the rows stored before it.
    """

    basis: str = Basis.RANDOM.value
    parts: tuple[str, ...] = ()
    models: int = 0  # how many SVMs were averaged
    undersampled: bool = False
    terms: int = 0  # how many labelled terms took part
    form: str = ""  # of their constraints on the SVMs
    solver: str = ""
    embeddings: bool = False
    undecided: bool = False  # whether the SVMs took undecided citations as weak irrelevant examples
    publication_types: bool = False
    missing_abstracts: bool = False
    full_texts: bool = False  # whether their outcomes weighted the relevant citations
    answers: bool = False  # whether a language model's had any weight
