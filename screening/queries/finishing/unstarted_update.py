"""Notices an update whose searches were imported with the first ones, so that its studies count twice."""

from screening.models.decisions import Origin
from screening.models.full_texts import to_assess
from screening.models.imports import Import, ImportState
from screening.models.projects import Project
from screening.models.report import FullText
from screening.queries.finishing.identification import current_round
from screening.queries.full_text.studies import linked_groups
from screening.rules.consensus import Status


def late_imports(project: Project) -> list[Import]:
    """Those of this round that came after its screening began, oldest first."""
    round_ = current_round(project)
    made = project.decisions.filter(created_at__gt=round_.started_at).exclude(origin=Origin.IMPORTED)
    if not (began := made.order_by("created_at").values_list("created_at", flat=True).first()):
        return []
    done = project.imports.filter(state=ImportState.DONE, search__round=round_.pk or 0)
    return list(done.filter(created_at__gt=began).select_related("search").order_by("pk"))


def unstarted_update(project: Project) -> list[Import]:
    """The imports since this project included just what a lead has typed as the previous version."""
    typed = FullText.objects.filter(project=project, earlier_studies__gt=0).first()
    if not typed or current_round(project).is_update or not (late := late_imports(project)):
        return []
    included = project.full_texts.filter(to_assess(), status=Status.RELEVANT)
    import_of = dict(included.values_list("pk", "citation__batch"))
    studies = linked_groups(project, import_of)
    for place, import_ in enumerate(late):
        reports = {pk for pk, batch in import_of.items() if batch < import_.pk}
        counted = sum(not reports.isdisjoint(study) for study in studies), len(reports)
        for studies_then, reports_then in (counted, _typed_before(import_)):
            if studies_then == typed.earlier_studies and typed.earlier_reports in (None, reports_then):
                return late[place:]
    return []


def _typed_before(import_: Import) -> tuple[int | None, int | None]:
    """The included studies and reports, from the paper trail."""
    counts: dict[str, int] = {}
    changes = import_.project.events.filter(
        action="full-text counts changed", created_at__lt=import_.created_at
    )
    for details in changes.order_by("pk").values_list("details", flat=True):
        counts |= details
    return counts.get("studies_included"), counts.get("reports_included")
