import pytest

from screening.formats import Record
from screening.rules.sources import kind_of, propose


@pytest.mark.parametrize(
    ("fields", "proposal"),
    [
        ({"DB": "Embase <1974 to 2024>", "L2": "http://ovidsp.ovid.com/x"}, ("Embase", "Ovid")),
        ({"DB": "rzh", "DP": "EBSCOhost"}, ("CINAHL", "EBSCOhost")),
        ({"DB": "xyz", "DP": "EBSCOhost"}, ("", "EBSCOhost")),
        ({"NCT Number": "NCT01"}, ("ClinicalTrials.gov", "")),
        ({"database": "My library.enl"}, ("", "")),
        ({"database": "My library.enl", "remote-database-name": "Scopus"}, ("Scopus", "")),
    ],
)
def test_the_source_is_proposed_from_the_records(fields, proposal):
    assert propose("RIS", [Record(title="Falls", original=fields)]) == proposal


def test_a_mixed_or_empty_file_gets_no_proposal():
    mixed = [Record(title="Falls", original={"DB": name}) for name in ("Embase", "Embase", "Scopus")]
    assert propose("RIS", mixed) == propose("RIS", []) == ("", "")


def test_cochranes_register_is_a_database():
    assert kind_of("Cochrane Central Trials Register") == "database"
    assert (kind_of("WHO ICTRP"), kind_of("Reference lists")) == ("register", "citation_searching")
