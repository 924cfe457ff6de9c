"""Find terms that tell a project's relevant citations from its irrelevant ones."""

import random

from django.db import transaction

from learning.text.suggestions import MAX_OF_EACH_KIND, suggest_terms
from screening.models.ranking import Suggestions
from screening.queries.ranking.terms import learning_terms
from screening.training.corpus import documents
from screening.workers.leases import Lease


def run(lease: Lease) -> None:
    project = lease.job.project
    labelled = project.citations.in_pool().started()
    kinds = [sorted(labelled.filter(training_label=label).values_list("pk", flat=True)) for label in (1, -1)]
    if not all(kinds):
        Suggestions.objects.filter(project=project).delete()
        return
    draw = random.Random(project.seed)
    relevant, irrelevant = (
        list(documents(draw.sample(ids, min(len(ids), MAX_OF_EACH_KIND)))) for ids in kinds
    )
    found = suggest_terms(relevant, irrelevant, learning_terms(project))
    with transaction.atomic():
        lease.confirm()
        Suggestions(project=project, terms=[suggestion._asdict() for suggestion in found]).save()
