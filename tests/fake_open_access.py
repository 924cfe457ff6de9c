"""OpenAlex, Unpaywall, PMC's bucket and the sites that they list, all on the fake web."""

import pytest

from screening.actions import outside
from tests.fake_web import Reply

THROTTLED = Reply({"error": "Rate limit exceeded"}, 429, {"Retry-After": 54_000})


class FakeOpenAccess:
    def __init__(self, web):
        self.web = web

    def location(self, place, *replies, version="publishedVersion", source="Made-up Trials"):
        url = self.web.serve(place, *replies) if replies else place
        return {"is_oa": True, "pdf_url": url, "version": version, "source": {"display_name": source}}

    def openalex(self, identifier, *locations, pmcid=None, first=()):
        """`first` are the replies that come before the real one."""
        ids = {"pmcid": f"https://www.ncbi.nlm.nih.gov/pmc/articles/{pmcid}"} if pmcid else {}
        work = {"ids": ids, "best_oa_location": next(iter(locations), None), "locations": locations}
        self.web.serve(f"openalex.test/works/{identifier}", *first, work)

    def unpaywall(self, doi, url):
        location = {"url_for_pdf": url, "version": "publishedVersion", "license": "cc-by"}
        self.web.serve(f"unpaywall.test/v2/{doi}", {"best_oa_location": location, "oa_locations": [location]})

    def pmc(self, number, pdf, *, manuscript):
        name = f"PMC{number}.1"
        folder = f"<CommonPrefixes><Prefix>{name}/</Prefix></CommonPrefixes>"
        self.web.serve("bucket.test/", f"<ListBucketResult>{folder}</ListBucketResult>".encode())
        about = {"pdf_url": f"s3://pmc-oa-opendata/{name}/{name}.pdf?md5=0", "license_code": "CC BY"}
        self.web.serve(f"bucket.test/metadata/{name}.json", about | {"is_manuscript": manuscript})
        self.web.serve(f"bucket.test/{name}/{name}.pdf", pdf)


@pytest.fixture
def services(web, settings, monkeypatch):
    settings.OPENALEX_URL = web.url("openalex.test/").rstrip("/")
    settings.UNPAYWALL_URL = web.url("unpaywall.test/v2")
    settings.PMC_URL = web.url("bucket.test/").rstrip("/")
    settings.PRIVATE_HOSTS = ["journal.test", "repository.test"]
    monkeypatch.setattr(outside, "sleep", lambda seconds: None)
    return FakeOpenAccess(web)
