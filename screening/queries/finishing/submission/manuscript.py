"""What the submission's Word file says."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from django.utils import timezone

from screening.formats.document import (
    Block,
    Bullets,
    Cell,
    Document,
    Gap,
    Heading,
    Prose,
    Table,
    with_diagram,
)
from screening.models.projects import Project
from screening.queries.finishing.methods import CriteriaChange, Methods
from screening.queries.finishing.methods.references import Reference
from screening.queries.finishing.report import Report
from screening.queries.finishing.submission.data import version
from screening.queries.finishing.submission.reports import ListedReport, ReportLists
from screening.queries.finishing.submission.searches import search_appendix
from screening.rules.prisma import Flow, total
from screening.rules.wording import counted, day

_GUIDELINES = [
    Reference(
        "Page et al. 2021",
        "Page MJ, McKenzie JE, Bossuyt PM, Boutron I, Hoffmann TC, Mulrow CD, et al. The PRISMA 2020 "
        "statement: an updated guideline for reporting systematic reviews. BMJ. 2021;372:n71.",
        "10.1136/bmj.n71",
    ),
    Reference(
        "Rethlefsen et al. 2021",
        "Rethlefsen ML, Kirtley S, Waffenschmidt S, Ayala AP, Moher D, Page MJ, et al. PRISMA-S: an "
        "extension to the PRISMA statement for reporting literature searches in systematic reviews. "
        "Syst Rev. 2021;10:39.",
        "10.1186/s13643-020-01542-z",
    ),
]
_STUDY = 22  # the share of a table's width


def manuscript(project: Project, found: Report, lists: ReportLists, text: Methods) -> Document:
    flow = found.flow
    appendices = [
        Heading("Appendix 1. Searches"),
        *search_appendix(found),
        Heading("Appendix 2. Included studies", on_new_page=True),
        *_included(flow, lists.included),
        Heading("Appendix 3. Reports that were not included"),
        *_not_included(flow, lists),
        Heading("Appendix 4. Eligibility criteria"),
        *_criteria(project, flow, text.criteria_changes),
        *_prompts(text),
    ]
    return with_diagram(project.name, flow, [*_front(project, flow), *_methods(text)], appendices)


def _front(project: Project, flow: Flow) -> Iterator[Block]:
    yield Heading(project.name, 0)
    if project.registration:
        yield Prose(f"Registration: {project.registration}")
    yield Gap(
        f"Winnow wrote this file on {day(timezone.localdate())}. Read it through. Text that is marked like "
        "this is for you to complete or delete."
    )
    if flow.problems:
        yield Heading("This is a draft")
        yield Prose("Its numbers and sentences may change, because these points are open:")
        yield Bullets(flow.problems)


def _methods(text: Methods) -> Iterator[Block]:
    yield Heading("Methods")
    for section in text.sections:
        yield Heading(section.heading, 2)
        yield from (Prose(paragraph.text) for paragraph in section.paragraphs)
    yield Heading("Use of automation")
    yield Prose(text.automation.text)
    yield Heading("References")
    yield from (Prose(each) for each in sorted({each.text for each in [*text.references, *_GUIDELINES]}))


def _included(flow: Flow, reports: list[ListedReport]) -> Iterator[Block]:
    studies = len({report.study for report in reports})
    if reports:
        columns = {"Study": _STUDY, "Report": 60} | ({"Included in": 18} if flow.has_previous_version else {})
        rows = [[each.study, each.reference, version(each)][: len(columns)] for each in reports]
        caption = f"Included studies (n = {studies:,}) and their reports (n = {len(reports):,})"
        yield Table(caption, columns, rows)
    if retracted := [each.study for each in reports if each.citation.retracted]:
        which = f"{counted(len(retracted), 'retracted report')} ({'; '.join(dict.fromkeys(retracted))})"
        yield Gap(f"The review includes {which}. Say why.")
    if (studies, len(reports)) != (flow.total_studies, flow.total_reports):
        if not reports:
            yield Gap("Winnow holds no included report, so it cannot list them. Add the table here.")
        else:
            yield Gap(
                "This table does not match the totals of Figure 1, because Winnow does not hold every "
                "decision that they count. Complete or correct it."
            )
    elif not reports:
        yield Prose("No study has been included.")


def _not_included(flow: Flow, lists: ReportLists) -> Iterator[Block]:
    where = " in this update" * flow.has_previous_version
    if lists.excluded:
        yield _with_reasons(f"Reports excluded{where} after assessment of the full text", lists.excluded)
    elif flow.from_decisions:
        yield Prose(f"No report has been excluded{where} after assessment of the full text.")
    else:
        typed = sum(total(column.excluded) for column in flow.columns)
        counts = f" Figure 1 counts {counted(typed, 'excluded report')}." * bool(typed)
        yield Gap(f"Winnow holds no decision on these full texts.{counts} List the exclusions here.")
    for caption, reports in (
        ("Reports awaiting classification", lists.awaiting_classification),
        ("Reports of ongoing studies", lists.ongoing),
        ("Reports not retrieved", lists.not_retrieved),
    ):
        if reports:
            rows = [[each.study, each.reference] for each in reports]
            yield Table(f"{caption}{where} (n = {len(rows):,})", {"Study": _STUDY, "Report": 78}, rows)
    if lists.dropped:
        yield _with_reasons("Reports of the previous version that are no longer counted", lists.dropped)


def _with_reasons(caption: str, reports: list[ListedReport]) -> Table:
    rows: list[list[Cell]] = [
        [
            each.study,
            each.reference,
            "Duplicate of another record" if each.citation.duplicate_of_id else each.reason or Gap("Reason"),
        ]
        for each in reports
    ]
    return Table(f"{caption} (n = {len(rows):,})", {"Study": _STUDY, "Report": 53, "Reason": 25}, rows)


def _criteria(project: Project, flow: Flow, changes: list[CriteriaChange]) -> Iterator[Block]:
    for heading, text in (
        ("Research question", project.description),
        ("Inclusion criteria", project.inclusion_criteria),
        ("Exclusion criteria", project.exclusion_criteria),
    ):
        yield Heading(heading, 2)
        yield Prose(text) if text.strip() else Gap("Not recorded in Winnow.")
    yield Heading("Changes", 2)
    when = "for this update" if flow.is_update else "after screening had begun"
    if not changes:
        yield Prose(f"Winnow recorded no change to the question or the criteria {when}.")
        return
    columns = {"Date": 14, "Changed": 13, "Records screened by then": 12, "Removed": 30, "Added": 30}
    rows: list[list[Cell]] = [
        [day(timezone.localdate(each.at)), each.what, each.screened, *_changed_lines(each.old, each.new)]
        for each in changes
    ]
    yield Table(f"Changes to the question and the criteria {when}", columns, rows)
    yield Gap("Give the reason for each change.")


def _prompts(text: Methods) -> Iterator[Block]:
    if text.prompts:
        yield Heading("Appendix 5. The language model's prompts")
    for use, prompt in text.prompts:
        yield Heading(use, 2)
        yield Prose(prompt)


def _changed_lines(old: str, new: str) -> tuple[str, str]:
    before, after = old.splitlines(), new.splitlines()
    edits = [each for each in SequenceMatcher(None, before, after).get_opcodes() if each[0] != "equal"]
    removed = (line for _, start, end, _, _ in edits for line in before[start:end])
    added = (line for _, _, _, start, end in edits for line in after[start:end])
    return "\n".join(removed), "\n".join(added)
