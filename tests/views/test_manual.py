"""The manual, as the install serves it."""

from urllib.parse import urldefrag, urljoin

import pytest
from django.urls import reverse
from lxml import html

from screening import manual
from tests.site.routes import STATED
from tests.support import client_of

pytestmark = pytest.mark.django_db


def test_every_link_picture_and_part_of_the_manual_is_there(client):
    urls = [reverse("help"), *(reverse("help_page", args=[name]) for name in manual.titles())]
    pages = {url: html.fromstring(client.get(url).content.decode()) for url in urls}
    links = {
        urljoin(url, link)
        for url, page in pages.items()
        for link in page.xpath("//main//a/@href")
        if not link.startswith("http")
    }
    assert links >= set(urls[1:])
    routes = [route for routes in manual.PARTS.values() for route in routes.split()]
    assert set(routes) <= STATED.keys()
    links |= {manual.url_for(route, is_lead=True) for route in routes}

    def is_there(url, anchor):
        return url in pages and (not anchor or anchor in pages[url].xpath("//@id"))

    assert [link for link in links if not is_there(*urldefrag(link))] == []
    pictures = {source for page in pages.values() for source in page.xpath("//main//img/@src")}
    assert {b"".join(client.get(source).streaming_content)[:4] for source in pictures} == {b"\x89PNG"}
    assert not any(page.xpath("//@style") for page in pages.values())


def test_only_the_manuals_own_files_are_served(client):
    assert client.get("/help/no-such-page/").status_code == 404
    assert client.get("/help/images/no-such-picture.png").status_code == 404


def test_help_opens_at_the_part_about_the_page(lead, reviewer):
    def opens(member, name):
        page = html.fromstring(client_of(member).get(reverse(name, args=[lead.project_id])).content)
        return page.xpath("//a[.='Help']/@href")

    assert opens(lead, "protocol") == ["/help/team/#the-protocol"]
    assert opens(lead, "project") == ["/help/guide-lead/"]
    assert opens(reviewer, "project") == ["/help/guide-reviewer/"]
