import io

import pytest

from screening.formats import FormatError, read
from screening.formats.terms import read_terms
from tests.support import api, client_of


@pytest.mark.parametrize(
    ("body", "cause"),
    [('{"text": "%s"}' % ("x" * 3_000_000), "at most 2.5 MB"), ("[" * 100_000, "nested")],
    ids=["large", "deep"],
)
def test_json_past_a_limit_gets_a_detail_that_names_it(lead, caplog, body, cause):
    response = client_of(lead).post(api(lead.project, "terms/"), body, content_type="application/json")
    assert (response.status_code, cause in response.json()["detail"]) == (400, True)
    assert "Traceback" not in caplog.text


def test_a_form_past_the_limit_gets_a_page_that_names_it(lead):
    body = "description=" + "x" * 3_000_000
    address = f"/projects/{lead.project_id}/protocol/"
    response = client_of(lead).post(address, body, content_type="application/x-www-form-urlencoded")
    assert (response.status_code, "at most 2.5 MB" in response.text) == (400, True)


def test_xml_that_is_nested_too_deep_is_told_so():
    with pytest.raises(FormatError, match="100"):
        list(read(io.BytesIO(b"<?xml version='1.0'?>" + b"<a>" * 100_000 + b"</a>" * 100_000), "deep.xml"))


def test_a_term_list_past_the_limit_is_refused():
    with pytest.raises(FormatError, match="at most 20,000 lines"):
        read_terms(io.BytesIO(b"falls,1\n" * 400_000))
