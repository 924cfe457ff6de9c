"""What a project knows, in the form that `learning` takes."""

from learning.calibration import Combination
from learning.evidence import Evidence
from learning.options import Options, Ordering
from learning.text.documents import Document
from screening.models.assistant import Answer
from screening.models.projects import Project
from screening.queries.ranking.options import choices
from screening.queries.ranking.predictions import reading_seconds
from screening.queries.ranking.terms import learning_terms
from screening.rules.consensus import SIGNS
from screening.training import semantic
from screening.training.corpus import Corpus

_WORDS_OF_AN_ID = 4  # as in "PMID: 123 doi: 10.1000/x"


def gather(project: Project, corpus: Corpus) -> Evidence:
    labelled = dict(project.citations.started().values_list("pk", "training_label"))
    outcomes = dict(project.full_texts.filter(status__in=SIGNS).values_list("pk", "status"))
    answers = dict(Answer.objects.in_use(project).filter(label__in=SIGNS).values_list("citation", "label"))
    by_time = options(project).ordering == Ordering.VALUE_PER_SECOND
    return Evidence(
        labels=corpus.spread(list(labelled), list(labelled.values())),
        terms=corpus.rows_with(project, learning_terms(project)),
        description=project.description,
        embeddings=semantic.embeddings(project, corpus),
        protocol_embedding=semantic.protocol_embedding(project),
        seconds=reading_seconds(project, corpus.ids) if by_time else None,
        criteria=project.inclusion_criteria,
        key_papers=_key_papers(project),
        full_texts=corpus.spread(list(outcomes), [SIGNS[status] for status in outcomes.values()]),
        answers=corpus.spread(list(answers), [SIGNS[label] for label in answers.values()]),
    )


def _key_papers(project: Project) -> list[Document]:
    """One that is not looked up is known by what was typed, if that is more than an identifier."""
    return [
        Document(paper.title or paper.text, paper.abstract)
        for paper in project.key_papers.all()
        if paper.title or not (paper.doi or paper.pmid) or len(paper.text.split()) > _WORDS_OF_AN_ID
    ]


def options(project: Project) -> Options:
    chosen = choices(project)
    return Options(
        ordering=chosen["ordering"], form=chosen["form"], solver=chosen["solver"], seed=project.seed
    )


def combination(project: Project) -> Combination:
    return Combination(choices(project)["combination"])
