import csv
import html
import io
import re

from screening.actions.deciding.decisions import decide
from screening.stages import ABSTRACTS, FULL_TEXTS
from tests.support import client_of


def presets(member):
    """The page's text, and the titles in each CSV file that it offers."""
    client = client_of(member)
    page = client.get(f"/projects/{member.project_id}/export/").text
    files = {}
    for url, name in re.findall(r'href="([^"]+)">CSV<span[^>]*> of ([^<]+)', page):
        table = b"".join(client.get(html.unescape(url))).decode("utf-8-sig")
        files[name] = [row["title"] for row in csv.DictReader(io.StringIO(table))]
    return page, files


def test_each_preset_holds_what_it_says(lead, reviewer, citations):
    titles = [citation.title for citation in citations]
    assert presets(lead)[1] == {"all citations": titles}
    for member, citation in zip((lead, lead, reviewer), citations, strict=False):
        decide(ABSTRACTS, member, citation, "relevant")
    decide(FULL_TEXTS, lead, citations[0], "relevant")
    decide(FULL_TEXTS, lead, citations[1], "irrelevant", reason=lead.project.reasons.create(text="Animals"))

    page, files = presets(lead)
    assert files == {
        "the relevant citations": titles[:3],
        "the included studies": titles[:1],
        "the excluded reports": titles[1:2],
        "all citations": titles,
    }
    assert "3 relevant citations." in page and "9 citations have no final decision" in page

    page, files = presets(reviewer)
    assert files == {"the relevant citations": titles[2:3], "all citations": titles}
    assert "1 citation that you marked relevant." in page and "final decision" not in page
