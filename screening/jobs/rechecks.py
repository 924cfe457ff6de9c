"""List the decisions to read again: novices' for the experts' re-checks, and exclusions for a second look."""

from dataclasses import replace

import numpy as np
from django.db.models import Q

from learning import second_look
from learning.allocation import experts, suspects
from learning.ranking import rank
from screening.actions.locking import locked
from screening.models.assignments import SecondLookList, Suspect
from screening.models.assistant import Answer, Setup
from screening.models.decisions import DecisionKind, Origin
from screening.models.projects import Project
from screening.queries.abstracts.second_looks import looks
from screening.queries.deciding.second_looks import excluded_once
from screening.rules.consensus import SETTLED, SIGNS, Label, Status
from screening.training import corpus as corpora
from screening.training import evidence
from screening.workers.leases import Lease

# More than a team gets through before the list is made again.
LISTED = 200


def run(lease: Lease) -> None:
    project = lease.job.project
    corpus = corpora.for_fitting(project.pk) if project.rechecks or project.takes_second_look else None
    found = _suspects(project, corpus) if corpus and project.rechecks else []
    due, summary = _second_looks(project, corpus) if corpus and project.takes_second_look else ([], None)
    with locked(project):
        lease.confirm()
        Suspect.objects.filter(project=project).delete()
        Suspect.objects.bulk_create(Suspect(project=project, citation_id=pk) for pk in found)
        Suspect.objects.bulk_create(Suspect(project=project, citation_id=pk, second_look=True) for pk in due)
        SecondLookList.objects.filter(project=project).delete()
        if summary:
            summary.save()


def _second_looks(project: Project, corpus: corpora.Corpus) -> tuple[list[int], SecondLookList]:
    # In this order, so that a look which is taken meanwhile is in both lists rather than in neither.
    unread = list(excluded_once().filter(project=project).values_list("pk", flat=True))
    read = dict(looks(project).values_list("citation", "citation__status"))
    rows = np.flatnonzero(np.isin(corpus.ids, [*unread, *read]))
    known, options = evidence.gather(project, corpus), evidence.options(project)
    ids = corpus.ids[second_look.likeliest_mistakes(corpus.features, known, rows, options)].tolist()
    reach = second_look.reach(np.array([read.get(pk) == Status.RELEVANT for pk in ids], bool))
    due = list(dict.fromkeys(pk for pk in [*_disputed(project, ids), *ids[: reach.depth]] if pk not in read))
    return due[:LISTED], SecondLookList(
        project=project, unlisted=len(due[LISTED:]), since_last_mistake=reach.since_last_mistake
    )


def _disputed(project: Project, exclusions: list[int]) -> list[int]:
    """Those that a language model finds to meet every criterion, in the same order."""
    setups = dict(
        Answer.objects.in_use(project).filter(label=Label.RELEVANT).values_list("citation", "setup")
    )
    disputed = [pk for pk in exclusions if pk in setups]
    Setup.objects.filter(pk__in={setups[pk] for pk in disputed}).update(led_second_look=True)
    return disputed


def _suspects(project: Project, corpus: corpora.Corpus) -> list[int]:
    """The novices' decisions that a model of the trusted ones contradicts."""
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
