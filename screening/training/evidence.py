"""What a project knows, in the form that `learning` takes."""

from learning.calibration import Combination
from learning.evidence import Evidence
from learning.options import Options, Ordering
from screening.models.projects import Project
from screening.queries.ranking.options import choices
from screening.queries.ranking.predictions import reading_seconds
from screening.queries.ranking.terms import learning_terms
from screening.training import semantic
from screening.training.corpus import Corpus


def gather(project: Project, corpus: Corpus) -> Evidence:
    labelled = dict(project.citations.started().values_list("pk", "training_label"))
    by_time = options(project).ordering == Ordering.VALUE_PER_SECOND
    return Evidence(
        labels=corpus.spread(list(labelled), list(labelled.values())),
        terms=corpus.rows_with(project, learning_terms(project)),
        description=project.description,
        embeddings=semantic.embeddings(project, corpus),
        seconds=reading_seconds(project, corpus.ids) if by_time else None,
    )


def options(project: Project) -> Options:
    chosen = choices(project)
    return Options(
        ordering=chosen["ordering"], form=chosen["form"], solver=chosen["solver"], seed=project.seed
    )


def combination(project: Project) -> Combination:
    return Combination(choices(project)["combination"])
