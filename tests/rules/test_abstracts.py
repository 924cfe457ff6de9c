import pytest

from screening.rules.abstracts import sections


@pytest.mark.parametrize(
    ("abstract", "headings"),
    [
        ("AIM: To see. METHODS AND RESULTS: We saw (n = 3). CONCLUSIONS: Seen.", 3),
        ("Background: Falls hurt.Methods: We asked. Authors' conclusions: They do.", 3),
        ("Objective. To see. Patients and Methods. We looked. Results. Little.", 3),
        ("OBJECTIVE--To see. RESULTS - Little.", 2),
        ("BACKGROUND Falls hurt. MAIN OUTCOME MEASURES Falls in a year.", 2),
        ("Design, Setting, and Participants: A trial\nRESULT(S): none", 2),
        ("SETTING AND TYPE OF WARD: Two wards.", 1),
        ("It is common. COPD: a review. CI: 1 to 2. We found: none.", 0),
        ("Results were poor. Patients—all women—fell. Methods vary.", 0),
        ("Patient-reported outcomes rose. Exclusion criteria were: age.", 0),
    ],
)
def test_headings_are_found_and_no_word_is_lost(abstract, headings):
    found = sections(abstract)
    assert sum(bool(section.heading) for section in found) == headings
    assert "".join("".join(map("".join, found)).split()) == "".join(abstract.split())


def test_text_before_the_first_heading_is_kept():
    assert sections("Falls hurt. RESULTS: None.") == [("", "Falls hurt."), ("RESULTS:", "None.")]


def test_sections_that_lost_their_headings_are_parted():
    parts = ["To see (Li et al.; Ng).", "A trial in the U.S.; Canada too (n = 30).", "Few fell."]
    assert [section.text for section in sections("; ".join(parts))] == parts


def test_a_blank_abstract_has_no_sections():
    assert sections(" \n") == []
