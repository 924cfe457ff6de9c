import pytest

from screening.rules.differences import MAX_WORDS, compare

LONG = " ".join(f"w{number}" for number in range(MAX_WORDS))


@pytest.mark.parametrize(
    ("first", "second", "marked"),
    [
        (
            "Microvascular events in adults",
            "Macrovascular events in adults.",
            [["Microvascular"], ["Macrovascular"]],
        ),
        ("Falls: a trial", "Falls: a pilot cluster trial", [[], ["pilot cluster"]]),
        ("Aged <65", "Aged >65", [["<"], [">"]]),
        ("A dose of 1.5 mg", "A dose of 1-5 mg", [["1.5"], ["1-5"]]),
        ("Müller, J.; DOUBLE-BLIND", "Mu\u0308ller J, double blind", [[], []]),
        ("Müller", "Muller", [[], []]),
        ("老年人跌倒", "青年人跌倒", [["老"], ["青"]]),
        ("A title", "", [[], []]),
        (f"{LONG} the end", f"{LONG} the start", [["the end"], ["the start"]]),
    ],
    ids=range(9),
)
def test_only_the_words_that_differ_are_marked_and_no_text_is_lost(first, second, marked):
    sides = compare(first, second)
    assert [[piece.text for piece in side if piece.differs] for side in sides] == marked
    assert ["".join(piece.text for piece in side) for side in sides] == [first, second]
