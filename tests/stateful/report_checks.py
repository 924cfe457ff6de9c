"""Holds the diagram and the methods text to the references."""

from collections import defaultdict
from numbers import Number

from screening.queries.finishing.methods import methods
from screening.queries.finishing.report import report
from tests.methods import ABSTRACTS_SECTION, FULL_TEXTS_SECTION, SEARCHES
from tests.stateful import text_reference

SECTIONS = {
    SEARCHES: text_reference.searches,
    ABSTRACTS_SECTION: text_reference.screening,
    FULL_TEXTS_SECTION: text_reference.assessment,
}
CLAIMS = ("all_read", "undone")  # with no number
STATISTICS = ("test", "estimate")  # tests/learning holds these to their own references


def check_diagram(lead, record):
    reasons = dict(lead.project.reasons.values_list("pk", "text"))
    expected, counted = record.boxes(reasons), report(lead)
    shown = {number.item.key: number for number in counted.numbers}
    for key, number in shown.items():
        box = expected.get(key, 0)
        assert number.item.number == (len(box) if isinstance(box, set) else box), key
        assert not isinstance(box, set) or sorted(number.box.ids) == sorted(box), key
    # The column for other methods leaves out its screening where that lost no record.
    assert {key for key, box in expected.items() if box} - shown.keys() <= {"other_screened"}
    _check_sums(defaultdict(int, {key: number.item.number for key, number in shown.items()}), counted.flow)


def _check_sums(numbers, flow):
    included = 0
    for column in ("", "other_"):
        n = defaultdict(int, {k.removeprefix(column): v for k, v in numbers.items() if k.startswith(column)})
        screened = n["identified"] - n["removed"]
        assert screened == n["screened_out"] + n["unsettled"] + n["sought"] - n["sought_again"]
        if flow.from_decisions:
            assert n["sought"] == n["not_retrieved"] + n["awaiting"] + n["assessed"]
            included += n["assessed"] - n["excluded"] - n["awaiting_classification"] - n["ongoing"]
    assert not flow.from_decisions or numbers["studies_included"] <= numbers["reports_included"] == included
    assert not [problem for problem in flow.problems if " but " in problem or "outnumber" in problem]


def check_text(lead, record):
    written = methods(lead)
    sections = {section.heading: section for section in written.sections}
    for heading, reference in SECTIONS.items():
        expected, told = reference(record), defaultdict(list)
        for sentence in sections[heading].sentences if heading in sections else []:
            figures = _numbers(sentence.figures)
            if sentence.kind in CLAIMS or (figures and sentence.kind not in STATISTICS):
                told[sentence.kind].append(figures)
        for (kind, name), bounds in expected.bounds.items():
            stated = [each[name] for each in told[kind]]
            total = sum(sum(each) if isinstance(each, list) else each for each in stated)
            assert bounds.holds(total), (kind, name, written.text)
        bounded = {kind for kind, _ in expected.bounds}
        for kind in (told.keys() - bounded) | expected.sentences.keys():
            assert told[kind] == expected.sentences.get(kind), (
                kind,
                told[kind],
                expected.sentences.get(kind),
            )
    automation = {sentence.kind: sentence.figures for sentence in written.automation.sentences}
    excluded = record.having(text_reference.to_screen(record), "machine_excluded")
    assert automation.get("excluded", {"records": 0}) == {"records": len(excluded)}


def _numbers(figures):
    """A list of clauses becomes their numbers in order of size."""
    found = {}
    for name, value in figures.items():
        if isinstance(value, list):
            value = sorted(n for each in value if isinstance(each, dict) for n in _numbers(each).values())
        if isinstance(value, Number) or (isinstance(value, list) and value):
            # A merge changes hands when an import is undone, so only the sum of the two ways is held.
            name = "merged" if name in ("automatically", "by_hand") else name
            found[name] = found[name] + value if name in found else value
    return found
