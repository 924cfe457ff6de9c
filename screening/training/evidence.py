"""What a project knows, in the form that `learning` takes."""

from learning.evidence import Evidence
from learning.options import Options
from screening.models.projects import Project
from screening.queries.terms import learning_terms
from screening.training.corpus import Corpus


def gather(project: Project, corpus: Corpus) -> Evidence:
    labelled = dict(project.citations.started().values_list("pk", "training_label"))
    return Evidence(
        labels=corpus.spread(list(labelled), list(labelled.values())),
        terms=corpus.rows_with(learning_terms(project)),
        description=project.description,
    )


def options(project: Project) -> Options:
    return Options(seed=project.seed)
