from io import BytesIO

from screening.actions import jobs
from screening.actions.deciding.reasons import add_reason
from screening.actions.importing.imports import start_import
from screening.actions.team.projects import create_project
from screening.formats import write_csv
from screening.models.accounts import User
from screening.models.jobs import JobKind, Queue
from screening.models.projects import Membership, Project
from screening.rules import demo_search
from screening.stages import Stage

MAKE_PDFS = JobKind("demo_pdfs", Queue.BACKGROUND)


def create_demo(user: User) -> Membership:
    lead = create_project(
        user,
        name="Demo: exercise and falls (made up)",
        description=demo_search.QUESTION,
        inclusion_criteria=demo_search.INCLUDE,
        exclusion_criteria=demo_search.EXCLUDE,
        is_demo=True,
    )
    for text in demo_search.REASONS:
        add_reason(lead, text)
    search = b"".join(write_csv(demo_search.COLUMNS, demo_search.demo_rows()))
    start_import(lead, BytesIO(search), "made-up-search.csv", source="Made up")
    return lead


def after_decisions(stage: Stage, project: Project, statuses: dict[int, str]) -> None:
    if project.is_demo:
        jobs.request(MAKE_PDFS, project.pk)
