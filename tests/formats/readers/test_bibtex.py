import pytest

from ..samples import BIBTEX, TITLES, reading, records


@pytest.mark.parametrize(
    ("value", "title"),
    [
        (r"{M{\"u}ller \& Fran\c{c}ois}", "Müller & François"),
        (r"50% of $5 & $\alpha$-moss", "50% of $5 & α-moss"),
        (r"\textit{Sphagnum} and {\em bogs} in C:\fen", r"Sphagnum and bogs in C:\fen"),
        ("Write to ada@bog{x} now", "Write to ada@bogx now"),
    ],
)
def test_latex_becomes_text_and_nothing_is_dropped(value, title):
    assert [record.title for record in records(f"@article{{a,\ntitle = {{{value}}}\n}}")] == [title]


def test_a_groups_name_stays_whole_and_a_repeated_field_is_kept():
    (record,) = records("@book{a, title={A}, author={{Bog and Fen Group} and Ito, K}, note={x}, note={y}}")
    assert (record.authors, record.original["note"]) == (["Bog and Fen Group", "Ito, K"], "x\ny")


@pytest.mark.parametrize("brace", "{}")
def test_a_stray_brace_loses_no_field(brace):
    found = reading(
        f"@article{{a,\ntitle = {{Fern {brace} x}},\nabstract = {{Text}},\nyear = {{2020}}\n}}\n{BIBTEX}"
    )
    first, *others = found
    assert (first.title, first.abstract, first.year) == ("Fern x", "Text", 2020)
    assert [record.title for record in others] == TITLES
    assert found.warnings[0].startswith("Line 1: The entry's braces")


def test_an_entry_cut_short_is_named():
    found = reading(BIBTEX + "@article{c")
    assert (len(list(found)), [problem.line for problem in found.problems]) == (2, [15])


@pytest.mark.parametrize("between", ["", " ", ", "])
def test_an_entry_may_start_on_the_line_that_ends_another(between):
    found = reading(between.join(f"@article{{{key},\ntitle = {{{{{key}}} @fen (bog)}}\n}}" for key in "ab"))
    assert [record.title for record in found] == ["a @fen (bog)", "b @fen (bog)"]


def test_an_entry_that_lost_its_first_line_is_kept_beside_the_one_before():
    found = reading("@misc{a, title = {Moss}}\n\n  title = {Fern},\n  year = 2019\n}\n")
    assert [(record.title, record.year) for record in found] == [("Moss", None), ("Fern", 2019)]
    assert "lost its first line" in found.warnings[-1]
