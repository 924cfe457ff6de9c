import json

import pytest

from screening.rules.assistant import prompts, trials
from screening.rules.assistant.criteria import Asked, asked
from screening.rules.assistant.parts import by_page, parts
from screening.rules.assistant.replies import (
    CriterionAnswer,
    InvalidReply,
    criterion_answers,
    label_of,
    passages,
)
from screening.rules.criteria import criteria

TEXTS = ["Tai chi in the elderly", "A nonrandomised study of 60\u00a0women’s ﬁrst falls,\n aged 70–85."]


def read(quote, answer="no"):
    return criterion_answers(json.dumps({"c1": {"quote": quote, "answer": answer}}), 1, TEXTS)[0]


@pytest.mark.parametrize(
    "quote", ["Tai chi", "TAI CHI", "60 women's first falls, aged 70-85", "“the elderly…”", "aged 70–85."]
)
def test_a_quotation_may_differ_in_case_spacing_and_typography(quote):
    assert read(quote).answer == "no"


@pytest.mark.parametrize(
    "quote", ["", " ", "a", "...", "randomised study", "in children", "the elderly A nonrandomised", "Title"]
)
def test_any_other_quotation_makes_the_answer_unclear_and_is_dropped(quote):
    assert read(quote) == ("unclear", "")


@pytest.mark.parametrize("wrapping", ["```json\n{}\n```", "<think>Is {{it}}?\n</think>\n{}", "  {}\n"])
def test_json_is_read_from_servers_that_ignore_the_schema(wrapping):
    reply = wrapping.format('{"c1": {"answer": "Yes", "quote": "Tai chi"}}')
    assert criterion_answers(reply, 1, TEXTS) == [("yes", "Tai chi")]


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "I cannot help with that.",
        "[]",
        "null",
        '"c1"',
        "{}",
        '{"c1": "no"}',
        '{"c1": {"answer": "no"}}',
        '{"c1": {"answer": "exclude", "quote": "Tai chi"}}',
        '{"c1": {"answer": "no", "quote": 7}}',
        '{"c1": {"answer": "no", "quote": "Tai',
        "[" * 100_000,
    ],
    ids=lambda reply: reply[:40],
)
def test_any_other_reply_is_invalid(reply):
    with pytest.raises(InvalidReply):
        criterion_answers(reply, 1, TEXTS)


@pytest.mark.parametrize(
    ("answers", "label"),
    [
        ("yes yes no", "relevant"),
        ("yes yes unclear", "relevant"),
        ("yes unclear no", "unclear"),
        ("unclear unclear unclear", "unclear"),
        ("yes no no", "irrelevant"),
        ("yes yes yes", "irrelevant"),
    ],
)
def test_only_an_answer_against_a_criterion_excludes(answers, label):
    three = [Asked("include", "a"), Asked("include", "b"), Asked("exclude", "c")]
    assert label_of(three, [CriterionAnswer(each, "q") for each in answers.split()]) == label


def test_exclusion_criteria_alone_never_make_a_citation_relevant():
    assert label_of([Asked("exclude", "c")], [CriterionAnswer("no", "q")]) == "unclear"


def test_alternatives_and_parts_are_asked_as_one_criterion():
    typed = criteria(
        "Study design:\n- Trials\n- Cohorts\nOutcome: any of:\n  - falls\n  - fractures", "Mice\nRats"
    )
    assert asked(typed, "Ignored") == [
        ("include", "Study design: Trials; Cohorts"),
        ("include", "Outcome: any of: falls; fractures"),
        ("exclude", "Mice"),
        ("exclude", "Rats"),
    ]
    assert asked([], "Does it\nwork?") == [("include", "The study bears on this question: Does it work?")]
    assert asked([], " ") == []


def test_braces_in_the_protocol_stay_text():
    assert "{protocol} {0}" in prompts.screening_prompt("{protocol} {0}", [Asked("include", "{x}")])


def test_what_is_said_to_fit_has_an_allowance_within_the_context():
    prompt = prompts.screening_prompt("Why?", [Asked("include", "Adults")] * 5)
    longest = "x" * prompts.bytes_that_fit(4096, prompt, 5)
    assert 0 < prompts.reply_allowance(4096, prompt, longest, 5) <= 4096 - prompts.tokens_in(prompt, longest)
    assert prompts.reply_allowance(4096, prompt, longest + "x" * 9, 5) == 0


def test_parts_hold_every_line_once_and_a_passage_gets_its_page():
    lines = [(1, "We enrolled"), (1, "older adults."), (2, "x" * 90), (2, "They fell"), (3, "often.")]
    found = list(parts(lines, 40))
    assert found == [lines[:2], lines[2:3], lines[3:]]
    reply = json.dumps({"c1": "enrolled older adults", "c2": "made up", "c3": "They fell"})
    assert passages(reply, 3, by_page(lines)) == [(0, 1, "enrolled older adults"), (2, 2, "They fell")]


@pytest.mark.parametrize(("threshold", "needed"), [(95, 72), (90, 36), (99, 368)])
def test_how_many_relevant_citations_a_threshold_needs(threshold, needed):
    assert trials.relevant_needed(threshold) == needed
    assert 0.025 ** (1 / needed) >= threshold / 100 > 0.025 ** (1 / (needed - 1))
