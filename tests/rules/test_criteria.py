import pytest

from screening.rules.criteria import Criterion, criteria


def texts(typed):
    return [each.text for each in criteria(typed, "")]


@pytest.mark.parametrize(
    "typed",
    [
        "Adults\r\n\r\nTrials ",
        "- Adults\n-Trials\n-",
        "• Adults • Trials",
        "\uf0b7\tAdults\no\tTrials",
        "1. Adults\n2.Trials",
        "(i) Adults\nb) Trials",
    ],
)
def test_bullets_and_numbers_become_items(typed):
    assert texts(typed) == ["Adults", "Trials"]


def test_signs_decimals_and_initials_are_kept():
    typed = ["-2.5 SD or lower", "1.5 mg a day", "E. coli", "Ratio of 2:1", ">18 years"]
    assert texts("\n".join(typed)) == typed
    assert texts("Adults\nDose:") == ["Adults", "Dose:"]


def test_a_wrapped_item_is_one_item():
    assert texts("1. Adults who live\nat home\n2. Trials") == ["Adults who live at home", "Trials"]
    assert texts("adults\ntrials") == ["adults", "trials"]


def test_headings():
    typed = "In any language\nPopulation:\n- Adults\n- At home\nComparator:\n\nDiseño:\nTrials"
    assert criteria(typed, "Outcome: fear of falling alone\nLetters") == [
        Criterion("include", "", "In any language"),
        Criterion("include", "Population", "Adults"),
        Criterion("include", "Population", "At home"),
        Criterion("include", "Diseño", "Trials"),
        Criterion("exclude", "Outcome", "fear of falling alone"),
        Criterion("exclude", "", "Letters"),
    ]


def test_the_parts_of_a_criterion_stay_under_it():
    found = criteria("1. Adults with:\n   a) diabetes\n   b) obesity\n2. Trials", "")
    assert [(each.heading, each.text, each.is_part) for each in found] == [
        ("", "Adults with:", False),
        ("", "diabetes", True),
        ("", "obesity", True),
        ("", "Trials", False),
    ]
