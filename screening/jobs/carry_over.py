"""Give the citations that came from earlier reviews what those had made of them, in both stages."""

from datetime import timedelta

from django.utils import timezone

from screening.actions.batches import paced
from screening.actions.deciding import changes
from screening.actions.finishing import machine
from screening.actions.locking import locked
from screening.actions.updates import rounds
from screening.actions.updates.earlier_reviews import FINAL, Earlier
from screening.models.decisions import Decision, DecisionKind, Origin
from screening.models.full_texts import FullTextDecision, FullTextState, FullTextStatus
from screening.models.projects import Membership, Project
from screening.models.searches import Round
from screening.models.stopping import MachineRun, RunState, Scope
from screening.models.updates import Outcome
from screening.queries.finishing.timeline import is_importing
from screening.queries.full_text.studies import all_studies
from screening.rules.consensus import Label, Status
from screening.stages import ABSTRACTS, FULL_TEXTS
from screening.workers.leases import Lease

WAIT = timedelta(seconds=2)

_RULINGS: dict[str, str] = {Outcome.INCLUDED: Label.RELEVANT, Outcome.EXCLUDED: Label.IRRELEVANT}


def run(lease: Lease) -> None:
    project = lease.job.project
    if is_importing(project):
        lease.run_again_after(WAIT)
        return
    founder, round_, copies = (
        project.members.earliest("pk"),
        project.rounds.get(number=2),
        _inherited(project),
    )
    earlier = {pk: min(each, key=_most_inclusive_first) for pk, each in copies.items()}
    # First, so that a report which was assessed elsewhere is not sought here even for a moment.
    for ids in paced([pk for pk, each in earlier.items() if each.outcome]):
        with locked(project):
            lease.confirm()
            recorded = set(
                round_.previous_outcomes.filter(citation__in=ids).values_list("citation", flat=True)
            )
            rounds.record_outcomes(round_, {pk: Outcome(earlier[pk].outcome) for pk in set(ids) - recorded})
    by_machine = [pk for pk, each in earlier.items() if each.status == Status.MACHINE_EXCLUDED]
    for ids in paced(sorted({pk for pk, each in earlier.items() if each.status in FINAL} - {*by_machine})):
        with locked(project):
            lease.confirm()
            _rule(founder, {pk: earlier[pk].status for pk in ids})
            _rule_on_full_texts(founder, {pk: earlier[pk] for pk in ids if earlier[pk].outcome})
    with locked(project):
        lease.confirm()
        _link(project, copies)
        _count(round_)
    if by_machine:
        _exclude(founder, by_machine, lease)


def _inherited(project: Project) -> dict[int, list[Earlier]]:
    """What each earlier review said of a citation, by the id of the copy that is kept."""
    rows = list(project.citations.filter(batch__search=None).values_list("pk", "duplicate_of", "original"))
    merged_into = {pk: primary for pk, primary, _ in rows if primary}
    found: dict[int, list[Earlier]] = {}
    for pk, _, original in rows:
        while pk in merged_into:
            pk = merged_into[pk]
        found.setdefault(pk, []).append(Earlier.read(original))
    return found


def _most_inclusive_first(earlier: Earlier) -> tuple[int, int]:
    """Where earlier reviews disagree on a citation."""
    status = FINAL.index(earlier.status) if earlier.status in FINAL else len(FINAL)
    return status, list(Outcome).index(Outcome(earlier.outcome or Outcome.UNDECIDED))


def _ruling(founder: Membership, pk: int, label: str) -> dict[str, object]:
    """Rulings rather than votes, which under dual screening would each wait for a second."""
    whose = {"project_id": founder.project_id, "citation_id": pk, "member_id": founder.pk}
    return {**whose, "kind": DecisionKind.RULING, "origin": Origin.IMPORTED, "label": label}


def _rule(founder: Membership, labels: dict[int, str]) -> None:
    decided = set(Decision.objects.filter(citation__in=labels).values_list("citation", flat=True))
    Decision.objects.bulk_create(
        Decision(**_ruling(founder, pk, label)) for pk, label in labels.items() if pk not in decided
    )
    changes.follow_up(ABSTRACTS, founder.project, labels)


def _rule_on_full_texts(founder: Membership, earlier: dict[int, Earlier]) -> None:
    project = founder.project
    decided = set(FullTextDecision.objects.filter(citation__in=earlier).values_list("citation", flat=True))
    reports = list(project.full_texts.filter(pk__in=earlier, marked_at=None).values_list("pk", flat=True))
    for pk in set(reports) - decided:
        each = earlier[pk]
        if each.outcome in FullTextState.values:
            FullTextStatus.objects.filter(pk=pk).update(state=each.outcome, marked_at=timezone.now())
        elif each.outcome in _RULINGS:
            FullTextDecision.objects.create(
                **_ruling(founder, pk, _RULINGS[each.outcome]),
                reason_id=_reason(project, each.reason),
                passage=each.passage,
                page=int(each.page) if each.page else None,
            )
    changes.follow_up(FULL_TEXTS, project, reports)


def _reason(project: Project, text: str) -> int | None:
    """One that the protocol lacks is kept as a retired one."""
    if not text:
        return None
    return (project.reasons.filter(text=text).first() or project.reasons.create(text=text, retired=True)).pk


def _link(project: Project, copies: dict[int, list[Earlier]]) -> None:
    """Studies of two earlier reviews that share a report become one."""
    reports: dict[str, set[int]] = {}
    names: dict[str, str] = {}
    for pk, said in copies.items():
        for each in filter(lambda each: each.study, said):
            reports.setdefault(each.study, set()).add(pk)
            names[each.study] = each.study_name
    for key, ids in reports.items():
        rows = project.full_texts.filter(pk__in=ids)
        study, *others = project.studies.filter(reports__in=rows).distinct() or [project.studies.create()]
        study.name = next(filter(None, [study.name, *(other.name for other in others), names[key]]), "")
        study.save()
        (rows | project.full_texts.filter(study__in=others)).update(study=study, linked_at=timezone.now())
        project.studies.filter(pk__in=[other.pk for other in others]).delete()


def _count(round_: Round) -> None:
    """Several earlier reviews may share studies, so their totals cannot be added."""
    if round_.previous_counted:
        rows = round_.previous_outcomes.filter(outcome=Outcome.INCLUDED)
        included = set(rows.values_list("citation", flat=True))
        studies = sum(not included.isdisjoint(study.citation_ids) for study in all_studies(round_.project))
        Round.objects.filter(pk=round_.pk).update(previous_studies=studies, previous_reports=len(included))


def _exclude(founder: Membership, citation_ids: list[int], lease: Lease) -> None:
    order, _ = MachineRun.objects.get_or_create(
        project=founder.project,
        scope=Scope.EARLIER,
        defaults={"member": founder, "chosen": len(citation_ids), "state": RunState.DONE},
    )
    for ids in paced(citation_ids):
        with locked(founder.project):
            lease.confirm()
            order.refresh_from_db(fields=["state"])
            if order.stands:
                machine.exclude_batch(order, ids)
