from screening.actions.deciding.assignments import assign
from screening.actions.deciding.decisions import decide
from screening.actions.deciding.reasons import add_reason, remove_reason
from screening.actions.deciding.rulings import rule
from screening.actions.team.projects import change_settings
from screening.stages import ABSTRACTS
from tests.support import client_of, status_of
from tests.team import join, maybe_assignees


def post(member, route, /, **fields):
    url = f"/projects/{member.project_id}/{route}"
    return client_of(member).post(url, fields, follow=True, HTTP_REFERER=f"/projects/{member.project_id}/")


def test_saving_the_protocol_records_only_what_changed(lead):
    change_settings(lead, inclusion_criteria="Trials\nOver 65")
    fields = {
        "name": "Falls",
        "inclusion_criteria": "Trials\r\nOver 65",
        "reviewers_per_citation": 2,
        "blind": "on",
    }
    post(lead, "protocol/", **fields)
    changed = lead.project.events.filter(action="setting changed").order_by("pk")
    assert [event.details["setting"] for event in changed] == ["inclusion_criteria", "reviewers_per_citation"]


def test_reasons_are_edited_on_the_protocol_page(lead):
    for text in ("Design", "<b>People</b>", "Outcome"):
        page = post(lead, "protocol/reasons/", text=text)
    assert "<b>People" not in page.text
    design, people, _ = lead.project.reasons.all()
    post(lead, f"protocol/reasons/{people.pk}/", text="Population", up="")
    page = post(lead, f"protocol/reasons/{design.pk}/", remove="")
    assert [reason.text for reason in page.context["reasons"]] == ["Population", "Outcome"]
    assert "Reason: This field is required" in post(lead, "protocol/reasons/", text=" ").text


def test_a_member_is_changed_relieved_and_removed(lead, reviewer, citations):
    page = post(lead, f"team/{reviewer.pk}/", role="reviewer", expertise=2, share=10, due="2031-05-01")
    assert "10% of the votes" in page.text
    assert "needs a lead" in post(lead, f"team/{lead.pk}/", role="reviewer", expertise=2).text
    assign(ABSTRACTS, lead, reviewer, [citations[1].pk])
    assert "can screen again: 1" in post(lead, f"team/{reviewer.pk}/unassign/").text
    decide(ABSTRACTS, reviewer, citations[0], "relevant")
    assert "Former members" in post(lead, f"team/{reviewer.pk}/remove/", votes="keep").text
    post(lead, f"team/{reviewer.pk}/withdraw/")
    assert status_of(citations[0]) == "unscreened"


def test_maybes_are_reassigned_in_bulk(lead, reviewer, citations):
    peer = join(lead, "peer")
    votes = [decide(ABSTRACTS, reviewer, citation, "maybe").pk for citation in citations[:2]]
    assert "Not moved: 2" in post(lead, "maybes/", member=reviewer.pk, vote=votes).text
    assert "Select some" in post(lead, "maybes/", member=peer.pk, vote="x").text
    post(lead, "maybes/", member=peer.pk, vote=votes)
    assert [maybe_assignees(citation) for citation in citations[:2]] == [[peer], [peer]]


def test_a_revised_ruling_keeps_a_reason_that_has_left_the_list(lead, citations):
    reason = add_reason(lead, "Animals")
    rule(ABSTRACTS, lead, citations[0], "irrelevant", reason=reason)
    remove_reason(lead, reason)
    page = post(
        lead, f"conflicts/{citations[0].pk}/?show=ruled", label="irrelevant", reason=reason.pk, note="Rats"
    )
    ruling = citations[0].decisions.standing().get()
    assert (ruling.reason, ruling.note) == (reason, "Rats")
    assert f'value="{reason.pk}" selected>Animals' in page.text


def test_leaving_and_deleting(lead, reviewer):
    assert "You have left Falls" in post(reviewer, "leave/").text
    assert "nothing was deleted" in post(lead, "protocol/delete/", name="").text
    assert "Falls has been deleted" in post(lead, "protocol/delete/", name="Falls").text
