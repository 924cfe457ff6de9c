import pytest

from screening.formats import Record
from screening.rules.studies import distinct_names, people, proposed_name, sharing_authors, trial_numbers


@pytest.mark.parametrize(
    ("author", "name"),
    [
        ("Marlowe, Jane K.", "Marlowe 2019"),
        ("Marlowe JK", "Marlowe 2019"),
        ("Marlowe J.-K. Jr", "Marlowe 2019"),
        ("J. K. Marlowe", "Marlowe 2019"),
        ("Jane van der Dask", "van der Dask 2019"),
        ("van der Dask PJ", "van der Dask 2019"),
        ("LI X", "LI 2019"),
        ("王伟", "王伟 2019"),
        ("STEADY Study Group", "STEADY Study Group 2019"),
        ("[No authors listed]", "Tai chi and falls 2019"),
        ("", "Tai chi and falls 2019"),
    ],
)
def test_a_study_is_named_after_its_first_author(author, name):
    assert proposed_name([author, "Berg A"], 2019, "Tai chi and falls in winter") == name


def test_names_that_are_alike_get_letters_and_a_chosen_one_stays():
    wanted = [
        ("Li 2019", False),
        ("Ito 2020", False),
        ("Li 2019", False),
        ("ito 2020", True),
        ("Li 2019a", True),
    ]
    assert distinct_names(wanted) == ["Li 2019b", "Ito 2020b", "Li 2019c", "ito 2020", "Li 2019a"]
    assert len(set(distinct_names([("Li 2019", False)] * 30))) == 30


def test_authors_suggest_a_link_however_they_are_written_but_not_by_one_name():
    authors = {
        1: ["Müller, Jana", "Ito, Ken", "Berg, Ada"],
        2: ["Ito K", "Muller J"],
        3: ["Müller J", "Okafor C", "Silva M"],
        4: ["Müller T", "Ito S", "Berg B"],
    }
    assert sharing_authors({pk: people(names) for pk, names in authors.items()}) == {
        (1, 2): "Both are by Müller and Ito"
    }


def test_a_reviews_registration_is_no_trials():
    assert trial_numbers(Record(abstract="NCT 01234567; PROSPERO CRD42019123456")) == ["NCT01234567"]
