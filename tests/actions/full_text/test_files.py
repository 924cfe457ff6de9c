from datetime import timedelta
from functools import partial
from io import BytesIO

import pytest
from django.conf import settings
from django.utils import timezone

from screening import storage
from screening.actions.deciding.decisions import decide
from screening.actions.duplicates.by_hand import mark_duplicate, unmerge
from screening.actions.full_text import files
from screening.actions.full_text.seeking import set_state
from screening.actions.importing.imports import undo_import
from screening.actions.team.projects import create_project, delete_project
from screening.errors import Refused
from screening.models.full_texts import FullTextStatus
from screening.models.jobs import Job
from screening.models.stored import StoredPdf
from screening.pdfs import Contents, Problem
from screening.queries.citations.history import history
from screening.queries.full_text.files import files_of, replaced_after_votes
from screening.stages import FULL_TEXTS
from tests.full_texts import add_pdf, send_on
from tests.pdfs import made_up
from tests.searches import DANCE, import_rows, pool_of
from tests.support import run_jobs


@pytest.fixture
def citation(lead, citations):
    return send_on(lead, citations[:2])[0]


def full_text(citation):
    return FullTextStatus.objects.get(pk=citation.pk)


def article(citation):
    return full_text(citation).article


def trail(project):
    return list(project.events.filter(action__contains="PDF").order_by("pk").values_list("action", flat=True))


def sweep(project, *, hours_later=0):
    StoredPdf.objects.update(put_at=timezone.now() - timedelta(hours=hours_later))
    Job.objects.all().delete()
    files.release(project)
    run_jobs()
    return storage.present(project.pk)


def test_every_slip_has_a_way_back(lead, citation):
    first, second = add_pdf(lead, citation, "First"), add_pdf(lead, citation, "Second")
    add_pdf(lead, citation, "Appendix", supplement=True)
    assert article(citation) == second
    files.detach(lead.project, lead.user, second)
    assert article(citation) == first
    files.put_back(lead, second)
    assert article(citation) == second
    files.choose(lead, citation, second, supplement=True)
    assert article(citation) == first
    for _ in range(2):
        assert add_pdf(lead, citation, "Second") == article(citation) == second
    assert trail(lead.project).count("PDF chosen as the article") == 1


def test_votes_stay_when_the_pdf_is_replaced_and_it_is_said_until_it_is_back(lead, reviewer, citation):
    first = add_pdf(lead, citation, "First")
    decide(FULL_TEXTS, lead, citation, "relevant")
    add_pdf(reviewer, citation, "Second")
    assert full_text(citation).status == "relevant"
    assert trail(lead.project)[-1] == "PDF replaced after votes"
    assert replaced_after_votes(lead, full_text(citation))
    assert not replaced_after_votes(reviewer, full_text(citation))  # who is blind
    assert "votes" not in str(history(reviewer, citation))
    assert history(reviewer, citation)[0].what == "PDF added (Second.pdf)"
    files.choose(lead, citation, first)
    assert not replaced_after_votes(lead, full_text(citation))


def test_an_unreadable_file_does_not_displace_an_article(lead, citation):
    attach = partial(upload, lead, citation)
    good = attach(made_up.article("Good", pages=3))
    with pytest.raises(Refused, match="cut short"):
        attach(made_up.damaged())
    locked = attach(made_up.locked())
    assert article(citation) == good  # though neither has been inspected
    Job.objects.exclude(kind="inspect_pdfs").delete()
    run_jobs()
    assert article(citation) == good == attach(made_up.article("Good", pages=3))
    assert attach(made_up.locked()).problem == "locked"
    with pytest.raises(Refused, match="locked with a password"):
        files.choose(lead, citation, locked)
    assert (article(citation), article(citation).pages) == (good, 3)


def upload(member, citation, data):
    return files.attach(member.project, member.user, citation, BytesIO(data), "new.pdf")


def inspect(project, file, problem=None):
    files.record_contents(project, file.digest, Contents(2, problem=problem))


def test_a_replacement_waits_for_its_inspection_even_behind_a_copys_article(lead, citation, citations):
    brought = add_pdf(lead, citations[1], "Brought")
    mark_duplicate(lead, citations[1], citation)
    decide(FULL_TEXTS, lead, citation, "relevant")
    locked, better = (
        upload(lead, citation, made_up.locked()),
        upload(lead, citation, made_up.article("Better")),
    )
    inspect(lead.project, locked, Problem.LOCKED)
    assert (article(citation), full_text(citation).replaced_at) == (brought, None)
    inspect(lead.project, better)
    assert article(citation) == better
    assert trail(lead.project).count("PDF replaced after votes") == 1


def test_a_report_that_was_not_retrieved_is_assessed_once_a_readable_article_comes(lead, citation):
    set_state(lead, citation, "not_retrieved")
    add_pdf(lead, citation, "Appendix", supplement=True)
    inspect(lead.project, upload(lead, citation, made_up.locked()), Problem.LOCKED)
    assert full_text(citation).state == "not_retrieved"
    inspect(lead.project, upload(lead, citation, made_up.article("Late")))
    assert full_text(citation).state == "to_assess"
    wrong = upload(lead, citation, made_up.article("Only its abstract"))
    set_state(lead, citation, "not_retrieved")
    inspect(lead.project, wrong)
    assert full_text(citation).state == "not_retrieved"


def test_a_merge_keeps_both_files_and_an_unmerge_puts_things_back(lead, citation, citations):
    copy = citations[1]
    own, brought = add_pdf(lead, citation, "Own"), add_pdf(lead, copy, "Brought")
    mark_duplicate(lead, copy, citation)
    assert (article(citation), list(files_of(citation.pk))) == (own, [own, brought])
    files.choose(lead, citation, brought)
    assert article(citation) == brought
    unmerge(lead, copy)
    assert [article(citation), article(copy)] == [own, brought]
    mark_duplicate(lead, copy, citation)
    added = add_pdf(lead, citation, "Brought")
    unmerge(lead, copy)
    assert [article(citation), article(copy)] == [added, brought]


def test_a_primary_that_is_sought_later_gets_its_copys_article(lead, citations):
    copy, primary = citations[:2]
    brought = add_pdf(lead, copy, "Brought")
    mark_duplicate(lead, copy, primary)
    send_on(lead, [primary])
    assert article(primary) == brought
    unmerge(lead, copy)
    assert article(primary) is None


def test_undoing_an_import_hands_the_article_to_the_copy_that_stays(lead):
    first, _ = (import_rows(lead, DANCE | {"journal": journal}) for journal in ("", "Age"))
    file = add_pdf(lead, send_on(lead, pool_of(lead.project))[0], "Dance")
    undo_import(lead, first)
    run_jobs()
    [heir] = pool_of(lead.project)
    assert heir.pk != file.citation_id
    assert article(heir) == file


def test_a_pdf_that_came_before_any_vote_returns_when_its_file_is_imported_again(lead):
    first = import_rows(lead, DANCE)
    file = add_pdf(lead, pool_of(lead.project)[0], "Dance")
    undo_import(lead, first)
    run_jobs()
    import_rows(lead, DANCE)
    [heir] = send_on(lead, pool_of(lead.project))
    assert article(heir) == file


def test_bytes_go_only_once_nothing_needs_them(lead, citation, citations):
    project = lead.project
    storage.erase_project(project.pk)  # an earlier test's
    one, other = (add_pdf(lead, each, "Same") for each in citations[:2])
    on_its_way = storage.put(project.pk, BytesIO(made_up.article("On its way")))
    for file in (one, other):
        files.detach(project, lead.user, file)
    files.erase(lead, one)
    assert sweep(project) == {other.digest, on_its_way.digest}
    assert sweep(project, hours_later=7) == {other.digest}
    with pytest.raises(Refused, match="no longer on the server"):
        files.attach_stored(project, lead.user, citation, on_its_way, "late.pdf", contents=Contents(1))
    files.erase(lead, other)
    assert sweep(project, hours_later=7) == set()


def test_deleting_a_project_erases_its_pdfs_and_no_others(lead, citation):
    file, removed = add_pdf(lead, citation, "Same"), add_pdf(lead, citation, "Removed")
    files.detach(lead.project, lead.user, removed)
    other = create_project(lead.user, name="Other").project
    storage.put(other.pk, BytesIO(made_up.article("Same")))
    delete_project(lead, lead.project.name)
    run_jobs()
    assert not (settings.DATA_DIR / "pdfs" / str(lead.project_id)).exists()
    assert file.digest in storage.present(other.pk)
