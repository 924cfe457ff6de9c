import json

import pytest

from screening.actions.assistant import control
from screening.actions.deciding.decisions import decide, decide_many
from screening.actions.team.projects import change_settings
from screening.errors import Refused
from screening.jobs.assistant.trial import exact_interval
from screening.models.assistant import TrialCase
from screening.queries.assistant.overview import Overview
from screening.stages import ABSTRACTS
from tests.fake_chat import completion, error, judged, settled_review
from tests.methods import said
from tests.support import api, client_of, run_jobs, truth


def tried(lead, **fields):
    client = client_of(lead)
    started = client.post(api(lead.project, "assistant/trial/"), fields, format="json")
    assert started.status_code == 202, started.text
    run_jobs()
    return client.get(api(lead.project, "assistant/")).json()


@pytest.mark.parametrize(
    ("counts", "interval"),
    [((72, 72), (0.9501, 1)), ((0, 10), (0, 0.3085)), ((81, 263), (0.2527, 0.3676)), ((0, 0), (0, 1))],
)
def test_the_interval_is_clopper_and_pearsons(counts, interval):
    assert exact_interval(*counts) == pytest.approx(interval, abs=1e-4)


def test_it_reads_what_people_settled_and_is_told_nothing_of_their_decisions(lead, chat, web):
    relevant, irrelevant = settled_review(lead)
    decide(ABSTRACTS, lead, relevant[0], "maybe", note="A private thought")
    decide_many(ABSTRACTS, lead, [irrelevant[0].pk], "irrelevant")
    state = tried(lead, threshold=70)
    assert (state["trial"]["state"], state["may_vote"], len(chat.titles)) == ("done", True, 24)
    assert not {each.title for each in relevant + irrelevant} & set(chat.titles)
    assert (
        len({json.dumps({**body, "messages": body["messages"][0], "max_tokens": 0}) for body in web.posted})
        == 1
    )
    assert [truth(title) for title in chat.titles[:12]] != ["relevant"] * 12
    assert state["trial"]["result"]["sensitivity_low"] == pytest.approx(0.025 ** (1 / 12))


def test_a_perfect_score_on_too_few_does_not_pass(lead, chat):
    settled_review(lead)
    state = tried(lead)
    assert (state["trial"]["result"]["sensitivity"], state["may_vote"]) == (1, False)
    assert "at least 72 relevant citations" in state["trial"]["conclusion"]
    with pytest.raises(Refused, match="until it has passed"):
        control.configure(lead, votes=True)


def test_misses_come_with_their_reasons_and_no_answer_is_no_exclusion(lead, chat):
    settled_review(lead)
    missed, unclear, silent = lead.project.citations.filter(status="relevant")[:3]
    replies = {
        missed.title: judged(missed.title, "irrelevant"),
        unclear.title: judged(unclear.title, "unclear"),
        silent.title: completion(None),
    }
    chat.reply = lambda title: replies.get(title) or judged(title, truth(title))
    trial = tried(lead, threshold=70)["trial"]
    counts = [trial["result"][name] for name in ("relevant", "kept", "irrelevant", "excluded", "unanswered")]
    assert counts == [11, 10, 12, 12, 1]
    [miss] = trial["misses"]
    assert (miss["citation"], miss["criteria"][0]["quote"]) == (missed.pk, missed.title)
    assert said(lead, "model_trial") == [{"cases": 24, "unanswered": 1}]
    [[kept, excluded]] = [each["results"] for each in said(lead, "model_accuracy")]
    assert (kept["right"], kept["cases"], kept["high"], excluded["right"]) == (10, 11, "99.8%", 12)
    assert said(lead, "model_no_vote") == [{}]


@pytest.mark.parametrize(
    "reply",
    [
        lambda title: judged(title, "relevant"),
        lambda title: judged(title, "unclear"),
        lambda title: judged(title, "irrelevant"),
        lambda title: completion("Certainly!"),
    ],
)
def test_a_model_that_always_says_the_same_does_not_pass(lead, chat, reply):
    settled_review(lead)
    chat.reply = reply
    state = tried(lead, threshold=50)
    assert (state["trial"]["state"], state["may_vote"]) == ("done", False)


def test_a_trial_that_the_server_refuses_fails_and_can_be_taken_up_again(lead, chat):
    settled_review(lead)
    chat.first = [judged("Effect", "unclear"), error(401)]
    trial = tried(lead, threshold=70)["trial"]
    assert (trial["state"], trial["read"], trial["drawn"]) == ("failed", 1, 24)
    assert (tried(lead)["trial"]["state"], len(chat.titles), TrialCase.objects.count()) == ("done", 25, 24)


def test_asking_twice_draws_once_and_more_cases_add_to_the_misses(lead, chat):
    relevant, _ = settled_review(lead)
    miss = lead.project.citations.filter(status="relevant").first()
    chat.reply = lambda title: judged(title, "irrelevant" if title == miss.title else truth(title))
    control.start_trial(lead)
    tried(lead)
    assert (tried(lead)["trial"]["result"]["relevant"], len(chat.titles)) == (12, 24)
    decide(ABSTRACTS, lead, relevant[0], "relevant")
    result = tried(lead)["trial"]["result"]
    assert (result["kept"], result["relevant"], len(chat.titles)) == (12, 13, 25)
    assert said(lead, "model_trial_enlarged") == [{"times": 1}]


def test_new_criteria_need_a_new_trial_on_citations_that_could_not_have_shaped_them(lead, chat):
    relevant, irrelevant = settled_review(lead)
    tried(lead, threshold=70, reads_all=True)
    decide(ABSTRACTS, lead, relevant[0], "relevant")  # so the lead has seen its answer too
    change_settings(lead, inclusion_criteria="Exercise against falls")
    assert not Overview(lead).may_vote
    with pytest.raises(Refused, match="screen some more"):
        control.start_trial(lead)
    control.turn_on(lead)
    fresh = [relevant[1], irrelevant[0]]
    for citation in fresh:
        decide(ABSTRACTS, lead, citation, truth(citation.title))
    state = tried(lead)
    cases = TrialCase.objects.filter(trial__setup=Overview(lead).setup)
    assert set(cases.values_list("citation", flat=True)) == {each.pk for each in fresh}
    assert (state["trial"]["result"]["relevant"], state["may_vote"]) == (1, False)
    assert len(said(lead, "language_model")) == 2


def test_a_server_that_swaps_the_model_behind_its_name_ends_the_pass(lead, chat):
    settled_review(lead)
    assert tried(lead, threshold=70)["may_vote"]
    chat.reply = lambda title: judged(title, truth(title), model="/srv/models/newer.gguf")
    control.configure(lead, reads_all=True)
    run_jobs()
    overview = Overview(lead)
    assert "now answers as newer.gguf, not stand-in-1" in overview.assistant.problem
    assert (overview.may_vote, overview.read, len(chat.titles)) == (False, 1, 25)
