"""List the novices' decisions that a model of the trusted ones contradicts."""

from dataclasses import replace

from django.db.models import Q

from learning.allocation import experts, suspects
from learning.ranking import rank
from screening.actions.locking import locked
from screening.models.assignments import Suspect
from screening.models.decisions import DecisionKind, Origin
from screening.models.projects import Project
from screening.rules.consensus import SETTLED, SIGNS
from screening.training import corpus as corpora
from screening.training import evidence
from screening.workers.leases import Lease

# More than experts get through before the list is made again.
LISTED = 200


def run(lease: Lease) -> None:
    project = lease.job.project
    corpus = corpora.for_fitting(project.pk) if project.rechecks else None
    found = _suspects(project, corpus) if corpus else []
    with locked(project):
        lease.confirm()
        Suspect.objects.filter(project=project).delete()
        Suspect.objects.bulk_create(Suspect(project=project, citation_id=pk) for pk in found)


def _suspects(project: Project, corpus: corpora.Corpus) -> list[int]:
    trusted = experts(dict(project.members.active().values_list("pk", "expertise")))
    definite = project.decisions.standing().filter(label__in=SIGNS)
    by_experts: dict[int, set[int]] = {}
    by_trusted = definite.votes().filter(member__in=trusted)
    for pk, label in by_trusted.values_list("citation", "label"):
        by_experts.setdefault(pk, set()).add(SIGNS[label])
    rulings = definite.filter(kind=DecisionKind.RULING)
    # What novices resolved is not to be learnt from. Nor is it listed, since no vote could overturn it.
    by_novices = Q(origin=Origin.CONSENSUS) & ~Q(citation__in=by_trusted.values("citation"))
    by_novices |= Q(origin=Origin.THIRD) & ~Q(member__in=trusted)
    known = {pk: sum(signs) for pk, signs in by_experts.items()}
    known |= {pk: SIGNS[label] for pk, label in rulings.exclude(by_novices).values_list("citation", "label")}
    labels = corpus.spread(list(known), list(known.values()))
    taught = replace(evidence.gather(project, corpus), labels=labels)
    if not taught.has_both_kinds:
        return []
    settled = project.citations.filter(status__in=SETTLED).exclude(pk__in=rulings.values("citation"))
    unchecked = {pk: sign for pk, sign in settled.values_list("pk", "training_label") if pk not in known}
    scores = rank(corpus.features, taught, evidence.options(project)).scores
    rows = suspects(corpus.spread(list(unchecked), list(unchecked.values())), scores)
    return corpus.ids[rows[:LISTED]].tolist()
