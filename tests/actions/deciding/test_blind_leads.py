import csv
import io

import pytest
from django.db import transaction

from screening import access
from screening.actions.abstracts.pilots import start_pilot
from screening.actions.deciding.assignments import assign
from screening.actions.deciding.decisions import decide, undo
from screening.actions.deciding.rulings import rule, withdraw_ruling
from screening.actions.deciding.serving import serve
from screening.actions.duplicates.by_hand import mark_duplicate
from screening.actions.team.members import change_member
from screening.actions.team.projects import change_settings
from screening.models.projects import Project
from screening.queries.abstracts.pilots import pilot_report
from screening.queries.deciding.agreement import team_agreement
from screening.queries.deciding.serving import why_served
from screening.queries.deciding.waiting import waits
from screening.queries.finishing.methods.blindness import Blindness
from screening.stages import ABSTRACTS
from tests.finishing import arrive, best_first, screen, served
from tests.prisma import cast_blind
from tests.support import api, client_of
from tests.team import join, maybe_assignees


@pytest.fixture(autouse=True)
def _dual_and_blind(lead):
    change_settings(lead, reviewers_per_citation=2, blind_leads=True)


def withheld(lead):
    return set(access.withheld(ABSTRACTS, lead).values_list("pk", flat=True))


def get(lead, route):
    return client_of(lead).get(api(lead.project, route))


def table(response):
    return list(csv.DictReader(io.StringIO(b"".join(response.streaming_content).decode("utf-8-sig"))))


def test_only_the_new_project_page_turns_it_on(lead):
    client = client_of(lead)
    assert client.post("/api/v1/projects/", {"name": "Script"}).json()["blind_leads"] is False
    assert client.get("/projects/new/").context["form"]["blind_leads"].value() is True
    client.patch(api(lead.project), {"name": "Renamed"})
    assert Project.objects.get(pk=lead.project_id).blind_leads


def test_votes_show_once_the_lead_has_voted_or_none_is_needed(lead, reviewer, citations):
    own, settled, waiting = citations[:3]
    for citation in (own, settled, waiting):
        decide(ABSTRACTS, reviewer, citation, "relevant")
    assert withheld(lead) == {own.pk, settled.pk, waiting.pk}
    decide(ABSTRACTS, lead, own, "irrelevant")
    decide(ABSTRACTS, join(lead, "other"), settled, "relevant")
    assert withheld(lead) == {waiting.pk}
    assert withheld(reviewer) == set()


def test_a_copy_is_withheld_for_as_long_as_its_primary(lead, reviewer, citations):
    copy, primary = citations[:2]
    decide(ABSTRACTS, reviewer, copy, "relevant")
    mark_duplicate(lead, copy, primary)
    assert withheld(lead) == {copy.pk, primary.pk}
    decide(ABSTRACTS, lead, primary, "relevant")
    assert withheld(lead) == set()


def test_a_pilot_citation_is_withheld_with_its_status_though_it_needs_no_vote(lead, reviewer, citations):
    change_settings(lead, reviewers_per_citation=1)
    pilot = start_pilot(lead, 2)
    citation = pilot.entries.first().citation
    decide(ABSTRACTS, reviewer, citation, "irrelevant")
    row = get(lead, f"citations/{citation.pk}/").json()
    assert (row["status"], row["withheld"]) == (None, True)
    assert get(lead, "citations/?status=irrelevant").json()["count"] == 0
    assert pilot_report(lead, pilot).differences is None


@pytest.mark.parametrize("label, box", [("relevant", "sought"), ("irrelevant", "excluded_by_people")])
def test_no_list_of_the_report_tells_a_pilot_citations_status(lead, reviewer, citations, label, box):
    def listed():
        return get(lead, f"report/records/?box={box}").json()["count"]

    change_settings(lead, reviewers_per_citation=1)
    citation = start_pilot(lead, 2).entries.first().citation
    decide(ABSTRACTS, reviewer, citation, label)
    assert listed() == 0
    assert "not listed" in client_of(lead).get(f"/projects/{lead.project_id}/report/records/?box={box}").text
    assert {row["full_text_decision"] for row in table(get(lead, "export/?type=csv"))} == {""}
    decide(ABSTRACTS, lead, citation, label)
    assert listed() == 1


def test_no_count_tells_that_a_colleague_holds_a_maybe(lead, reviewer, citations):
    expert = join(lead, "expert", 50)
    decide(ABSTRACTS, reviewer, citations[0], "maybe")
    assert maybe_assignees(citations[0]) == [expert]
    assert [wait.members for wait in waits(ABSTRACTS, lead)] == [[lead, expert]]
    assert client_of(lead).get(f"/projects/{lead.project_id}/team/{expert.pk}/").context["queued"] == 0


def test_a_maybe_is_neither_routed_nor_named_to_a_blind_lead(lead, reviewer, citations):
    other, (one, two) = join(lead, "other"), citations[:2]
    decide(ABSTRACTS, reviewer, one, "maybe")
    assert maybe_assignees(one) == []
    assert get(lead, "maybes/").json()["count"] == get(lead, "awaiting/").json()["maybes"] == 0
    decide(ABSTRACTS, other, one, "relevant")
    assert maybe_assignees(one) == [lead]

    change_settings(lead, blind_leads=False)
    decide(ABSTRACTS, reviewer, two, "maybe", note="Unsure")
    change_settings(lead, blind_leads=True)
    why = why_served(ABSTRACTS, lead, [two.pk])[two.pk]
    assert (maybe_assignees(two), why.kind, why.note) == ([lead], "lease", "")


def test_exports_say_what_they_lack_and_the_archive_how_to_get_it(lead, reviewer, citations):
    decide(ABSTRACTS, reviewer, citations[0], "relevant")
    for kind in ("csv", "abstrackr"):
        first, second, *_ = table(get(lead, f"export/?type={kind}"))
        assert "Leads are blind too" in first["withheld"]
        assert second["withheld"] == ""
    assert "work on 1 citation" in table(get(lead, "trail/export/"))[-1]["details"]
    refusal = get(lead, "archive/")
    assert refusal.status_code == 400
    assert "those on 1 citation are hidden" in refusal.json()["detail"]

    change_settings(lead, blind_leads=False)
    first = table(get(lead, "export/?type=csv"))[0]
    assert "withheld" not in first
    assert first["decision: reviewer@example.org"] == "relevant"
    assert get(lead, "archive/").status_code == 200
    assert get(lead, "trail/").json()["results"][0]["details"] == "setting: blind leads; old: yes; new: no"


def test_a_vote_that_only_uncovered_a_colleagues_is_no_slip(lead, reviewer, citations):
    def slip(citation):
        decide(ABSTRACTS, lead, citation, "irrelevant")
        undo(ABSTRACTS, lead, citation)
        decide(ABSTRACTS, lead, citation, "relevant")
        return team_agreement(ABSTRACTS, lead).overall.percent

    for citation in citations[:2]:
        decide(ABSTRACTS, reviewer, citation, "relevant")
    assert slip(citations[0]) == 0
    assert slip(*serve(ABSTRACTS, lead)) == 50  # the screening page shows no votes


def test_which_votes_were_cast_blind(lead, reviewer, citations):
    def judged():
        return cast_blind(lead)

    plain, peeked, ruled, extra, later, promoted = citations[:6]
    for citation in (plain, peeked):
        decide(ABSTRACTS, reviewer, citation, "relevant")
    decide(ABSTRACTS, lead, plain, "irrelevant")
    decide(ABSTRACTS, lead, plain, "relevant")  # only the first vote is judged
    assert judged() == Blindness(2, {})

    change_settings(lead, blind_leads=False)
    change_settings(lead, blind_leads=True)
    decide(ABSTRACTS, lead, peeked, "relevant")
    assert judged() == Blindness(3, {lead.pk: 1})

    other = join(lead, "other")
    for citation in (ruled, extra, later):
        decide(ABSTRACTS, reviewer, citation, "relevant")
    rule(ABSTRACTS, lead, ruled, "relevant")
    withdraw_ruling(ABSTRACTS, lead, ruled)
    decide(ABSTRACTS, other, extra, "relevant")
    for citation in (ruled, extra, later):
        decide(ABSTRACTS, lead, citation, "relevant")
    assert judged() == Blindness(8, {lead.pk: 3})

    change_settings(lead, blind_leads=False)
    decide(ABSTRACTS, reviewer, promoted, "relevant")
    assign(ABSTRACTS, lead, other, [promoted.pk])
    change_member(lead, other, role="lead")
    change_member(lead, other, role="reviewer")
    decide(ABSTRACTS, other, promoted, "relevant")
    assert judged() == Blindness(9, {lead.pk: 3, other.pk: 1})


def test_the_stopping_advice_is_the_same_whatever_a_colleague_voted(lead, reviewer, project):
    order, seen = best_first(arrive(project, 200)), []
    join(lead, "expert", expertise=20)
    for label in ("irrelevant", "relevant", "maybe"):
        with transaction.atomic():
            served(reviewer, order[0], label)
            screen(reviewer, order[1:120])
            screen(lead, order[1:120])
            seen.append(get(lead, "stopping/").json())
            served(lead, order[0], "relevant")
            assert get(lead, "stopping/").json()["screened"] == 120
            transaction.set_rollback(True)
    assert seen[0] == seen[1] == seen[2]
    assert seen[0]["screened"] == 119
    assert seen[0]["chance"] is not None
    assert seen[0]["caveats"] == [
        "Citations with a colleague's vote that is hidden until you have voted: 1. "
        "They count as not screened yet, whatever the vote says."
    ]
