"""Moving a project by file."""

import io

from screening.actions.importing.imports import map_columns, start_import
from screening.actions.team.projects import create_project
from screening.formats import EXPORTS, WorkColumn
from screening.models.decisions import Decision
from screening.models.full_texts import FullTextDecision
from screening.models.imports import Ask, ImportState
from screening.models.jobs import Queue
from screening.queries.citations.export import screened
from screening.queries.full_text.studies import all_studies
from screening.workers.runner import run_due

SETTINGS = ["name", "reviewers_per_citation", "reviewers_per_full_text", "blind", "rechecks", "seed"]
TERMS = ["role", "expertise", "share", "quota", "left_at"]


def round_trip(lead, kind="csv"):
    """Exports the project, imports that into a new one like it, and returns the same user as its lead.

    Only the imports queue is run. The citations keep their order and their `source_id`.
    """
    project = lead.project
    project.refresh_from_db()
    heir = create_project(lead.user, **{name: getattr(project, name) for name in SETTINGS})
    for member in project.members.order_by("pk"):
        terms = {name: getattr(member, name) for name in TERMS}
        heir.project.members.update_or_create(user_id=member.user_id, defaults=terms)
    for reason in project.reasons.values("text", "position", "retired"):
        heir.project.reasons.create(**reason)
    heir.refresh_from_db()
    if project.citation_count:
        import_with_work(heir, b"".join(EXPORTS[kind].write(*screened(lead, {}))))
    return heir


def import_with_work(lead, data):
    """Takes the earlier work that Winnow proposes, as a lead who changes nothing on the page does."""
    import_ = _settled(start_import(lead, io.BytesIO(data), "export", ask=Ask.IF_EARLIER_WORK))
    if import_.state == ImportState.NEEDS_MAPPING:
        offered = import_.preview["work"]
        map_columns(
            lead, import_, {}, [WorkColumn(c["name"], c["kind"], c["person"], c["values"]) for c in offered]
        )
    assert _settled(import_).state == ImportState.DONE, import_.error
    lead.project.refresh_from_db()
    return import_


def outcome(project):
    """What a round trip must keep: for each citation of the pool, its title, status, votes and ruling, and
    the same of its full text, with its state and its study.
    """
    decisions = Decision.objects.standing().filter(project=project).exclude(kind="machine")
    details = ["kind", "member__user__name", "label", "reason__text", "note", "stands_in_for__user__name"]
    made = list(decisions.values_list("citation", *details))
    later = FullTextDecision.objects.standing().filter(project=project)
    made += [
        (pk, "full text", *rest) for pk, *rest in later.values_list("citation", *details, "passage", "page")
    ]
    worked_on = project.full_texts.exclude(status="unscreened", state="to_assess")
    made += worked_on.values_list("pk", "status", "state")
    made += [(pk, "study", s.name) for s in all_studies(project) if s.stored for pk in s.citation_ids]
    return [
        (title, status, {row[1:] for row in made if row[0] == pk})
        for pk, title, status in project.citations.in_pool()
        .order_by("pk")
        .values_list("pk", "title", "status")
    ]


def _settled(import_):
    while import_.is_under_way or import_.reconciling:
        assert run_due(Queue.IMPORTS), "the import has stalled"
        import_.refresh_from_db()
    return import_
