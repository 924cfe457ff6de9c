from tests.support import api, client_of


def test_spellings_of_one_term_share_a_level(reviewer):
    client, url = client_of(reviewer), api(reviewer.project, "terms/")
    client.post(url, {"text": "X-ray", "level": 1})
    term = client.post(url, {"text": " x  ray", "level": -2}).data
    assert client.get(url).data["results"] == [{"id": term["id"], "text": "X-ray", "level": -2}]
    assert client.delete(f"{url}{term['id']}/").status_code == 204
    assert client.get(url).data["results"] == []


def test_a_term_that_could_match_nothing_is_refused(reviewer):
    response = client_of(reviewer).post(api(reviewer.project, "terms/"), {"text": "?!", "level": 1})
    assert (response.status_code, response.data) == (
        400,
        {"detail": "A term needs at least one letter or digit."},
    )
