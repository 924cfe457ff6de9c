from xml.etree import ElementTree

import pytest

from tests.finishing import arrive, best_first, screen
from tests.support import api, client_of, run_jobs
from tests.word import WordFile

ROUTES = [
    "stopping/",
    "predictions/",
    "machine-runs/",
    "machine-runs/preview/?scope=rest",
    "update/",
    "update/committee/",
    "report/",
    "report/prisma/",
    "report/records/",
    "report/submission/?type=docx",
]
PAGES = ["stopping", "machine", "update", "report"]


def test_an_empty_project_answers_and_only_to_leads(lead, reviewer, outsider, project):
    urls = [*(api(project, route) for route in ROUTES), *(f"/projects/{project.pk}/{p}/" for p in PAGES)]
    for who, status in ((lead, 200), (reviewer, 403), (outsider, 404)):
        client = client_of(who)
        assert {url: client.get(url).status_code for url in urls} == dict.fromkeys(urls, status)
    for route in ("stopping/charts/recall/", "double-check/", "update/search/", f"machine-runs/{10**30}/"):
        assert client_of(lead).get(api(project, route)).status_code == 404


def test_a_review_is_finished_through_the_api(lead, reviewer, project):
    client = client_of(lead)

    def call(method, route, status=200, **data):
        response = getattr(client, method)(api(project, route), data, format="json")
        assert response.status_code == status, response.content
        run_jobs()
        return response.json() if response.content else None

    screen(lead, best_first(arrive(project, 400))[:300])
    run_jobs()
    call("post", "predictions/", 202)
    advice = call("patch", "stopping/", recall_target=0.9)
    assert (advice["verdict"], advice["screened"], advice["found_at"][:3]) == ("test_passed", 300, [1, 3, 5])
    assert (sum(advice["model"]["histogram"]), advice["model"]["stale"]) == (100, False)
    assert advice["model"]["curve_auc"][-1] > 0.8
    assert advice["chance"] > 0.99
    assert [price["citations"] for price in advice["prices"]] == [10, 25, 50, 100]
    assert advice["prices"][-1] == {
        "citations": 100,
        "finds": advice["remaining"]["expected"],
        "hours": advice["model"]["hours_to_read_all"],
    }
    assert list(call("get", "predictions/")["results"][0]) == ["citation", "probability", "low", "high"]
    for name in ("recall", "probabilities", "learning"):
        chart = client.get(api(project, f"stopping/charts/{name}/"), HTTP_ACCEPT="image/svg+xml")
        assert ElementTree.fromstring(chart.content).tag == "{http://www.w3.org/2000/svg}svg"

    assert call("get", "machine-runs/preview/", scope="threshold", threshold=1) == {"count": 100}
    run = call("post", "machine-runs/", 202, scope="rest")
    assert call("get", f"machine-runs/{run['id']}/")["excluded"] == 100
    assert call("post", "double-check/", 201, member=reviewer.pk, size=10**30)["size"] == 100

    found = advice["found"]
    reasons = [{"name": "Wrong outcome", "count": found - 5}]
    call("patch", "report/", not_retrieved=0, assessed=found, excluded=reasons)
    flow = call("patch", "report/", reports_included=5, studies_included=4)["flow"]
    assert (flow["excluded_by_machine"], flow["excluded"]) == (100, reasons)
    assert [point["place"] for point in flow["open_points"]] == ["machine", "searches"]
    assert client.get(api(project, "report/prisma/?type=png")).content.startswith(b"\x89PNG")
    editable = WordFile(client.get(api(project, "report/prisma/?type=docx")).content)
    assert ["Studies included in review (n = 4)", "Reports of included studies (n = 5)"] in editable.boxes

    call("delete", f"machine-runs/{run['id']}/", 202)
    assert call("get", "report/")["flow"]["not_screened"] == 100
    assert call("post", "update/new-project/", 201, name="Again")["name"] == "Again"


@pytest.mark.parametrize(
    ("method", "route", "data", "status"),
    [
        ("patch", "stopping/", {"recall_target": "NaN"}, 400),
        ("patch", "stopping/", {"recall_target": 95}, 400),
        ("post", "machine-runs/", {"scope": "earlier"}, 400),
        ("post", "machine-runs/", {"scope": "threshold"}, 400),
        ("post", "machine-runs/", {"scope": "threshold", "threshold": "NaN"}, 400),
        ("post", "machine-runs/", {"scope": "rest", "threshold": 0.05}, 400),
        ("post", "double-check/", {"member": 10**30}, 400),
        ("post", "double-check/", {"member": 10**9}, 404),
        ("patch", "report/", {"assessed": 10**30}, 400),
        ("patch", "report/", {"excluded": [{"name": "a\0", "count": 1}]}, 400),
        ("patch", "report/", {"excluded": [{"name": "No count"}]}, 400),
        ("put", "update/search/", {"query": " ", "every_days": 7}, 400),
        ("post", "update/search/", {}, 400),
        ("post", "update/new-project/", {"name": "New", "others": [10**9]}, 404),
    ],
)
def test_bad_input_is_refused(lead, project, citations, method, route, data, status):
    assert getattr(client_of(lead), method)(api(project, route), data, format="json").status_code == status
