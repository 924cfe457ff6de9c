"""The one thing that a member should do next in a project."""

from dataclasses import dataclass, replace

from django.db.models import Max, Min, Q
from django.utils.formats import date_format

from screening.models.assignments import AssignmentKind
from screening.queries.deciding.open_to import OpenTo, open_to_arguments
from screening.queries.team.checklist import is_new
from screening.queries.team.pipeline import Pipeline
from screening.queries.team.to_do import Kind, ToDo
from screening.rules.consensus import NEEDING_A_VOTE
from screening.stages import ABSTRACTS, FULL_TEXTS, STAGES, Stage


@dataclass(frozen=True)
class NextAction:
    name: str  # a `Kind`, or one of those below
    title: str
    why: str
    button: str = ""  # empty where the member can only wait
    page: str = ""  # a route's name, with any query
    to_do: ToDo | None = None  # the one that it deals with


WRITE_CRITERIA = NextAction(
    "criteria",
    "Write the criteria",
    "Say which studies to include and which to exclude. Reviewers see this beside every abstract.",
    "Open the protocol",
    "protocol",
)
IMPORT = NextAction(
    "import",
    "Import your searches",
    "Export the results from PubMed and each other database, and add the files here.",
    "Import citations",
    "imports",
)
IMPORTING = NextAction(
    "importing",
    "Wait for the import",
    "The citations are being read. This page will change when they are ready.",
)
LISTING = NextAction(
    "second_look",
    "See whether the second look is finished",
    "Winnow is learning from the latest decisions, and may find more exclusions to read again.",
    "Open the second look",
    "second_look",
)
NO_CITATIONS = NextAction(
    "nothing", "Nothing to screen yet", "You can start as soon as a lead has imported the searches."
)
INVITE = NextAction(
    "invite",
    "Invite a colleague",
    "The protocol asks for more reviewers than this project has.",
    "Invite",
    "team",
)
END_PILOT = NextAction(
    "pilot",
    "Discuss the pilot round",
    "Everyone has finished it. See where you differed, improve the criteria, and then end the round.",
    "See the results",
    "pilot",
)
ADD_REASONS = NextAction(
    "reasons",
    "Add exclusion reasons",
    "No one can exclude a full text until the protocol has reasons to choose from.",
    "Open the protocol",
    "protocol",
)
FOLLOW = NextAction(
    "follow",
    "Follow the team's progress",
    "Nothing waits for you, but screening is not finished. The dashboard shows who has the rest.",
    "Open the dashboard",
    "dashboard",
)
NOTHING = NextAction("nothing", "Nothing waits for you", "If more work comes for you, it will show here.")
REPORT = NextAction(
    "report",
    "Write the report",
    "Screening is finished. The PRISMA diagram and the methods text are made from your decisions.",
    "Open the report",
    "report",
)

# A title, a button and any advice. {} is what the stage screens.
_TOLD: dict[Kind, tuple[str, str, str]] = {
    Kind.MAPPING: ("Name the columns of a file", "Open the imports", "Winnow needs this to import it."),
    Kind.DUPLICATES: (
        "Check the possible duplicates",
        "Check them",
        "This way, no one screens a paper twice.",
    ),
    Kind.QUEUE: ("Screen the {} that were given to you", "Screen", ""),
    Kind.CONFLICTS: ("Resolve the conflicts on {}", "Resolve", "The reviewers gave different answers."),
    Kind.MAYBES: ("Decide the maybes", "Decide", ""),
    Kind.TO_SCREEN: ("Screen the {}", "Screen", ""),
    Kind.READ_AGAIN: ("Take a second look", "Read them again", "They look most like mistakes."),
    Kind.SHORT: ("Decide the {} that need another vote", "Decide", "You can also invite another reviewer."),
    Kind.DOUBTFUL_PDFS: ("Match the PDFs", "Match them", "Winnow is not sure where they belong."),
    Kind.MISSING_PDFS: ("Find the PDFs", "Find them", "If you cannot get one, mark it as not retrieved."),
    Kind.ABSENT: ("Give the waiting work to someone else", "Open the dashboard", ""),
}
_SCREENED = {ABSTRACTS: "abstracts", FULL_TEXTS: "full texts"}


def next_action(pipeline: Pipeline) -> NextAction:
    member = pipeline.member
    if member.is_lead and (action := _setting_up(pipeline)):
        return action
    if not pipeline.project.citation_count:
        return NO_CITATIONS
    for stage in _latest_first(pipeline):
        if action := _in_stage(pipeline, stage):
            return action
    if not member.is_lead:
        return NOTHING
    if absent := _first(pipeline.to_do, Kind.ABSENT):
        return _doing(absent)
    if pipeline.is_importing:
        return IMPORTING
    if checks := _first(pipeline.to_do, Kind.CHECKS):
        return replace(FOLLOW, why=f"{checks.wording}.", button="See the double-check", page=checks.page)
    if looks := _first(pipeline.to_do, Kind.SECOND_LOOKS):
        return replace(FOLLOW, why=f"{looks.wording}.", button="See the second look", page=looks.page)
    if pipeline.awaits_second_look and not pipeline.abstracts.remaining:
        return LISTING
    if pipeline.is_done:
        return REPORT
    return replace(FOLLOW, page="full_text_dashboard") if pipeline.abstracts_are_done else FOLLOW


def _setting_up(pipeline: Pipeline) -> NextAction | None:
    project = pipeline.project
    if mapping := _first(pipeline.to_do, Kind.MAPPING):
        return _doing(mapping)
    is_starting = is_new(project) and not pipeline.abstracts_are_done
    if is_starting and not project.criteria:
        return WRITE_CRITERIA
    if not project.citation_count:
        return IMPORTING if pipeline.is_importing else IMPORT
    if duplicates := _first(pipeline.to_do, Kind.DUPLICATES):
        return _doing(duplicates)
    if is_starting and _too_few(pipeline, ABSTRACTS) and not project.invitations.open().exists():
        return INVITE
    pilots = ABSTRACTS.queued().filter(project=project, kind=AssignmentKind.PILOT)
    if project.pilots.filter(ended_at=None).exists() and not pipeline.is_done and not pilots.exists():
        return END_PILOT
    return None


def _latest_first(pipeline: Pipeline) -> list[Stage]:
    """Someone who has moved on to the full texts is not sent back while those last."""
    if len({each.stage for each in pipeline.to_do}) < len(STAGES):
        return list(STAGES)

    def last_vote(stage: Stage) -> float:
        votes = stage.decisions.objects.votes().filter(member=pipeline.member, current__in=[True])
        latest = votes.aggregate(at=Max("created_at"))["at"]
        return latest.timestamp() if latest else 0

    return sorted(STAGES, key=last_vote, reverse=True)


def _in_stage(pipeline: Pipeline, stage: Stage) -> NextAction | None:
    member = pipeline.member
    own = [each for each in pipeline.to_do if each.stage is stage and not each.is_with_others]
    if stage is FULL_TEXTS:
        lacks_reasons = not pipeline.project.reasons.filter(retired=False).exists()
        if member.is_lead and lacks_reasons and pipeline.full_texts_are_open and own:
            return ADD_REASONS
        pdfs = _first(own, Kind.DOUBTFUL_PDFS) or _first(own, Kind.MISSING_PDFS)
        if pdfs and own[0].kind == Kind.TO_SCREEN and not _has_a_pdf_to_read(pipeline):
            return _doing(pdfs)
    if not own:
        return None
    first, action = own[0], _doing(own[0])
    if first.kind == Kind.SHORT and _too_few(pipeline, stage):
        return replace(INVITE, why=f"{first.wording}. {INVITE.why}")
    if first.kind not in (Kind.QUEUE, Kind.TO_SCREEN):
        return action
    due = member.due if stage is ABSTRACTS else None
    if first.kind == Kind.QUEUE:
        due = stage.queued().filter(member=member).aggregate(due=Min("due"))["due"] or due
    return replace(action, why=f"{action.why} Due on {date_format(due, 'j F Y')}.") if due else action


def _doing(to_do: ToDo) -> NextAction:
    title, button, advice = _TOLD[to_do.kind]
    why = f"{to_do.wording}. {advice}".strip()
    return NextAction(to_do.kind, title.format(_SCREENED[to_do.stage]), why, button, to_do.page, to_do)


def _first(found: list[ToDo], kind: Kind) -> ToDo | None:
    return next((each for each in found if each.kind == kind), None)


def _too_few(pipeline: Pipeline, stage: Stage) -> bool:
    return pipeline.project.members.screening().count() < stage.votes_needed(pipeline.project)


def _has_a_pdf_to_read(pipeline: Pipeline) -> bool:
    is_open = OpenTo(FULL_TEXTS, *open_to_arguments(FULL_TEXTS, pipeline.member))
    waiting = FULL_TEXTS.pool().filter(is_open, project=pipeline.project, status__in=NEEDING_A_VOTE)
    return waiting.filter(Q(article__isnull=False)).exists()
