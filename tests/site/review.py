"""One made-up review that has used every feature."""

from dataclasses import asdict, dataclass
from datetime import timedelta
from io import BytesIO
from itertools import islice

import numpy as np
from django.utils import timezone

from screening import storage
from screening.actions.abstracts.pilots import end_pilot, start_pilot
from screening.actions.archives import stand_ins
from screening.actions.citations import bulk_changes
from screening.actions.citations.notes import save_note
from screening.actions.citations.tags import apply_tag, make_tag
from screening.actions.deciding.decisions import decide
from screening.actions.deciding.reasons import add_reason
from screening.actions.deciding.rulings import rule
from screening.actions.finishing import machine
from screening.actions.finishing.double_check import start_check
from screening.actions.full_text import drops
from screening.actions.full_text.files import attach_stored
from screening.actions.full_text.studies import link, rename
from screening.actions.importing.searches import name_source
from screening.actions.lookups import key_papers
from screening.actions.ranking.predictions import refresh_now
from screening.actions.ranking.terms import label_term
from screening.actions.team import invitations
from screening.actions.team.accounts import issue_token
from screening.actions.team.members import add_member
from screening.actions.team.projects import create_project
from screening.formats import Record
from screening.formats.writers.delimited import write_csv
from screening.models.accounts import User
from screening.models.assistant import Assistant
from screening.models.citations import Citation
from screening.models.full_texts import sought
from screening.models.jobs import Job
from screening.models.lookups import LookupKind, Seed
from screening.models.open_access import CopyLookup, OpenCopy
from screening.models.projects import Membership
from screening.models.restores import Restore, RestoreState
from screening.models.updates import SavedSearch
from screening.pdfs import Contents
from screening.queries.assistant.setups import present_setup
from screening.queries.full_text.missing import missing
from screening.queries.ranking.predictions import predictions
from screening.rules import demo_search
from screening.stages import ABSTRACTS, FULL_TEXTS
from tests.finishing import best_first, screen
from tests.pdfs import made_up
from tests.support import import_text, make_user, run_jobs, truth

TERMS = {"falls": 2, "older adults": 1, "exercise": 1, "tai chi": 1, "office workers": -1, "mice": -2}


@dataclass
class Review:
    lead: Membership
    reviewer: Membership
    expert: Membership
    unscreened: list[Citation]
    arguments: dict  # a real value for each parameter that a URL can have
    unmapped_import: int


def furnish(mark="", size=150):
    """`mark` ends every text that a user can write. A second review has the same team."""
    lead = create_project(
        _person("lead", 10, mark),
        name=f"Exercise and falls (made up){mark}",
        description=demo_search.QUESTION + mark,
        inclusion_criteria=demo_search.INCLUDE + mark,
        exclusion_criteria=demo_search.EXCLUDE + mark,
        reviewers_per_citation=2,
    )
    project = lead.project
    reviewer = add_member(lead, _person("reviewer", 0, mark).email, "reviewer")
    expert = add_member(lead, _person("expert", 20, mark).email, "reviewer")
    search, unmapped = _import(lead, mark, size)
    reason, _ = (add_reason(lead, text + mark) for text in ("Wrong population", "No falls counted"))
    term, *_ = [label_term(lead, text, level) for text, level in TERMS.items()]
    if mark:
        label_term(lead, mark, 1)

    pilot = start_pilot(lead, 4)
    first, *others = [entry.citation for entry in pilot.entries.order_by("pk")]
    for member in (lead, reviewer, expert):
        decide(
            ABSTRACTS,
            member,
            first,
            "relevant" if member == reviewer else "irrelevant",
            note="Unsure of age" + mark,
        )
        screen(member, others)
    end_pilot(lead)

    fresh = best_first(list(project.citations.in_pool().filter(status="unscreened").order_by("pk")))
    (conflict, ruled, half, doubted), agreed, rest = fresh[:4], fresh[4 : size // 2], fresh[size // 2 :]
    screen(reviewer, agreed)
    screen(expert, agreed[::2])
    screen(lead, agreed[1::2])
    for citation in (conflict, ruled):
        decide(ABSTRACTS, reviewer, citation, "relevant", note="Counts falls" + mark, seconds=25)
        decide(
            ABSTRACTS,
            expert,
            citation,
            "irrelevant",
            reason=reason,
            note="Some are under 65" + mark,
            seconds=15,
        )
    rule(ABSTRACTS, lead, ruled, truth(ruled.title), note="Checked the protocol" + mark)
    decide(ABSTRACTS, reviewer, doubted, "maybe", note="Is this exercise?" + mark)
    decide(ABSTRACTS, expert, half, truth(half.title))
    full_text = project.full_texts.filter(sought()).earliest("pk").citation
    decide(FULL_TEXTS, reviewer, full_text, "irrelevant", reason=reason, passage="Aged 50" + mark, page=1)
    decide(FULL_TEXTS, expert, full_text, "relevant", note="Has a subgroup" + mark)
    link(lead, [full_text.pk, project.full_texts.filter(sought()).latest("pk").pk])
    rename(lead, full_text.pk, "STEADY" + mark)
    tag = make_tag(lead, "Get full text" + mark)
    for member in (lead, reviewer):
        apply_tag(member, tag, [conflict.pk])
        save_note(member, conflict, "general", "Ask the authors" + mark)
    change = bulk_changes.apply(lead, {"id": [ruled.pk]}, "tag", tag=tag.name)

    _try_a_model(project, [conflict, ruled, half], mark)

    predict(lead)
    run = machine.exclude(lead, "threshold", float(np.quantile(predictions(project).probability, 0.3)))
    run_jobs()
    start_check(lead, expert, 2)
    predict(lead)

    issued = invitations.invite(lead, "http://testserver", email="invited@example.org")
    issue_token(lead.user, "Analysis" + mark)
    tomorrow = timezone.now() + timedelta(days=1)
    SavedSearch.objects.create(project=project, query="falls" + mark, every_days=30, next_run_at=tomorrow)
    Restore.objects.create(project=project, user=lead.user, state=RestoreState.DONE)
    pair = project.doubtful_pairs.create(first=rest[0], second=rest[1], reason="The titles are alike.")
    arguments = {
        "project_id": project.pk,
        "change_id": change.pk,
        "citation_id": conflict.pk,
        "full_text_id": full_text.pk,
        "import_id": search.pk,
        "invitation_id": issued.invitation.pk,
        "kind": "general",
        "member_id": expert.pk,
        "name": "recall",
        "pair_id": pair.pk,
        "picture": "screening",
        "pilot_id": pilot.pk,
        "reason_id": reason.pk,
        "restore_id": project.pk,
        "run_id": run.pk,
        "search_id": search.search_id,
        "number": 1,
        "secret": issued.link.split("/")[-2],
        "tag_id": tag.pk,
        "term_id": term.pk,
        "token": stand_ins.hand_over_token(lead, stand_ins.named(project, "Earlier reviewer" + mark)),
        "token_id": lead.user.api_tokens.latest("pk").pk,
        "topic": "guide-lead",
    }
    arguments |= _look_up(lead, full_text, conflict, mark)
    arguments |= _attach_pdfs(reviewer, mark)
    arguments |= _drop_pdfs(reviewer, full_text, mark)
    unscreened = list(project.citations.in_pool().filter(status="unscreened").order_by("pk"))
    return Review(lead, reviewer, expert, unscreened, arguments, unmapped.pk)


def predict(lead):
    """Bring the ranking and the probabilities up to date."""
    run_jobs()
    refresh_now(lead)
    Job.objects.filter(kind="predict").update(not_before=timezone.now())
    run_jobs()


def _look_up(lead, seed, found, mark):
    """As if the services had answered."""
    project, problems = lead.project, ["OpenAlex does not know it." + mark]
    key_papers.add(lead, f"{found.title}\nA paper that was missed{mark}\n10.5555/missed")
    Seed.objects.create(citation=seed, import_made=found.batch, references=[found.line])
    Citation.objects.filter(pk__in=[seed.pk, found.pk]).update(
        retracted=True, language="de", publication_types=["Letter" + mark], registrations=["NCT09900001"]
    )
    ended = {"asked_by": lead.user, "finished_at": timezone.now(), "problems": problems}
    lookups = {kind: project.lookups.create(kind=kind, **ended) for kind in LookupKind.values}
    record = asdict(Record(title="Moss" + mark, authors=["Berg" + mark], journal="Bog" + mark))
    lookups["citation_search"].records.create(key="W1", values=record)
    return {"lookup_id": lookups["retractions"].pk, "key_paper_id": project.key_papers.first().pk}


def _attach_pdfs(member, mark):
    project = member.project
    citation = project.full_texts.filter(sought()).earliest("pk").citation
    for name in ("Manuscript", "Article"):
        stored = storage.put(project.pk, BytesIO(made_up.article(name)))
        file = attach_stored(
            project, member.user, citation, stored, f"{name}{mark}.pdf", contents=Contents(2)
        )
    OpenCopy.objects.create(
        file=file,
        url="https://example.org/a",
        source="Archive" + mark,
        found_by="OpenAlex",
        version="preprint",
    )
    CopyLookup.objects.create(
        project=project,
        citation=missing(project).first().citation,
        asked_by=member.user,
        asked_at=timezone.now(),
        outcome="failed",
        cause="example.org sent an empty file." + mark,
        link="https://example.org/b",
    )
    return {"full_text_id": citation.pk, "file_id": file.pk}


def _drop_pdfs(member, citation, mark):
    """As the job would leave them, without the cost of its parser."""
    files = {f"download{mark}.pdf": made_up.article("Doubtful"), f"sign-in{mark}.pdf": made_up.web_page()}
    drop = drops.receive(member, [(path, BytesIO(content)) for path, content in files.items()])
    Job.objects.filter(kind=drops.MATCH.name).delete()
    doubt = "The titles are alike, but not the same."
    drop.files.update(state="doubtful", heading="Doubtful" + mark, doubt=doubt, suggestions=[citation.pk])
    return {"drop_id": drop.pk, "dropped_id": drop.files.get().pk}


def _person(name, reviews_done, mark):
    user = User.objects.filter(email=f"{name}@example.org").first() or make_user(name)
    user.name, user.reviews_done = name.capitalize() + mark, reviews_done
    user.save()
    return user


def _import(lead, mark, size):
    """Two searches that overlap, and a table that waits to be told its columns."""

    def table(name, columns, rows):
        return import_text(lead, b"".join(write_csv(columns, rows)).decode(), f"{name}{mark}.csv")

    rows = list(islice(demo_search.demo_rows(), size))
    unmapped = table("hand-search", ["a" + mark, "b"], [["1" + mark, "2"], ["3", "4"]])
    table("first-search", demo_search.COLUMNS, rows[:-5])
    search = table("second-search", demo_search.COLUMNS, rows[-10:])
    name_source(lead, search, "Made-up database" + mark)
    if mark:  # after the import, which takes tags out of a record
        citations = list(lead.project.citations.all())
        for citation in citations:
            citation.title += mark
            citation.abstract += mark
            citation.journal += mark
            citation.authors = citation.keywords = [mark]
        Citation.objects.bulk_update(citations, ["title", "abstract", "journal", "authors", "keywords"])
    return search, unmapped


def _try_a_model(project, citations, mark):
    """As if a model had read these, and had been paused."""
    setup = present_setup(project)
    setup.served_as = "Made-up model" + mark
    setup.save()
    Assistant.objects.create(project=project, setup=setup, paused=True, points_to_passages=True)
    trial = setup.trials.create(threshold=95, finished_at=timezone.now(), relevant=len(citations))
    for citation in citations:
        given = [["no", "A made-up quotation" + mark]]
        answer = setup.answers.create(
            citation=citation, text_version=0, label="irrelevant", by_criterion=given
        )
        trial.cases.create(citation=citation, label="relevant", answer=answer)
