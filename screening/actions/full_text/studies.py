"""Linking reports into studies, and naming those. queries.full_text.studies reads the result."""

from collections.abc import Sequence

from django.utils import timezone

from screening import access
from screening.actions import events
from screening.actions.locking import locked
from screening.errors import Refused
from screening.formats.fields import one_line
from screening.models.full_texts import MAX_STUDY_NAME_LENGTH, FullTextStatus, Study
from screening.models.projects import Membership, Project
from screening.queries.duplicates.clusters import clusters
from screening.queries.full_text.studies import StudyReports, all_studies, by_citation
from screening.queries.full_text.suggested_links import dismissals

MAX_LINKED_AT_ONCE = 100


def link(lead: Membership, citation_ids: Sequence[int]) -> None:
    """Make one study of these reports' studies. It keeps the first chosen name. Safe to repeat."""
    access.require_lead(lead)
    if not 2 <= len(set(citation_ids)) <= MAX_LINKED_AT_ONCE:
        raise Refused(f"Choose between 2 and {MAX_LINKED_AT_ONCE} reports to link.")
    with locked(lead.project) as project:
        study_of = by_citation(all_studies(project))
        joined = list({s.name: s for s in (_study(study_of, pk) for pk in citation_ids)}.values())
        if len(joined) == 1:
            return
        _store_as_one(project, joined)
        name = by_citation(all_studies(project))[citation_ids[0]].name
        for study in joined:
            for report in study.reports:
                events.record(
                    project, lead.user, "report linked", citation=report.citation, study=name, was=study.name
                )


def unlink(lead: Membership, citation_id: int) -> None:
    """Make the report a study of its own again. Safe to repeat."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        study = _study(by_citation(all_studies(project)), citation_id)
        if len(study.citation_ids) == 1:
            return
        stored = _store_as_one(project, [study])
        [cluster] = clusters([citation_id])
        stored.reports.filter(citation__in=cluster).update(study=None, linked_at=None)
        if not stored.name and stored.reports.count() < 2:
            stored.delete()
        events.record(project, lead.user, "report unlinked", citation=cluster[0], study=study.name)


def rename(lead: Membership, citation_id: int, name: str) -> None:
    """Name this report's study. With no name, it takes the proposed one again."""
    access.require_lead(lead)
    if len(name := one_line(name)) > MAX_STUDY_NAME_LENGTH:
        raise Refused(f"A study's name can have at most {MAX_STUDY_NAME_LENGTH} characters.")
    with locked(lead.project) as project:
        found = all_studies(project)
        study = _study(by_citation(found), citation_id)
        if name == study.chosen_name:
            return
        if any(
            other is not study and other.sought and other.name.casefold() == name.casefold()
            for other in found
        ):
            raise Refused(f"Another study is called “{name}”. If the two are the same, link their reports.")
        for place, stored in enumerate(study.stored or [_store_as_one(project, [study])]):
            stored.name = "" if place else name
            stored.save()
        citation = study.reports[0].citation
        events.record(project, lead.user, "study renamed", citation=citation, old=study.name, new=name)


def judge_suggestion(lead: Membership, first: int, second: int, *, dismissed: bool) -> None:
    """Say that two reports are of different studies, or put the question again. Safe to repeat."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        study_of = by_citation(all_studies(project))
        one, other = _study(study_of, first), _study(study_of, second)
        if one is other:
            raise Refused("These two reports are linked as one study. Unlink one of them first.")
        said = [pk for pk, names in dismissals(project, study_of).items() if names == {one.name, other.name}]
        if bool(said) == dismissed:
            return
        if dismissed:
            project.dismissed_links.create(first_id=first, second_id=second)
        else:
            project.dismissed_links.filter(pk__in=said).delete()
        action = "suggested link dismissed" if dismissed else "suggested link reopened"
        events.record(project, lead.user, action, citation=access.citation(lead, first), to=other.name)


def _study(study_of: dict[int, StudyReports], citation_id: int) -> StudyReports:
    study = study_of.get(citation_id)
    if not study or not study.seeks(citation_id):
        raise Refused(
            f"Citation {citation_id} is not among the full texts. It may have been merged, or decided again."
        )
    return study


def _store_as_one(project: Project, joined: list[StudyReports]) -> Study:
    stored = sorted((each for study in joined for each in study.stored), key=lambda each: not each.name)
    kept, *others = stored or [project.studies.create()]
    FullTextStatus.objects.filter(study__in=others).update(study=kept)
    project.studies.filter(pk__in=[other.pk for other in others]).delete()
    ids = [pk for study in joined for pk in study.citation_ids]
    project.full_texts.filter(pk__in=ids, study=None).update(study=kept, linked_at=timezone.now())
    return kept
