import pytest
from django.utils import timezone

from screening.actions import pool
from screening.actions.allocation import serve
from screening.models.blobs import Blob
from screening.models.jobs import Job
from tests.support import import_text, run_jobs

MEDLINE = """PMID- 101
TI  - Tai chi and falls.
AB  - Fewer people fell.
JT  - Made-up Medicine
DP  - 2020 Mar
MH  - Aged
AID - 10.5555/made.up [doi]

PMID- 102
TI  - Statins in mice.
"""


def test_a_pubmed_file_becomes_citations(lead):
    upload = import_text(lead, MEDLINE)
    assert (upload.state, upload.added, lead.project.citation_count) == ("done", 2, 2)
    first = lead.project.citations.values_list("title", "abstract", "journal", "year", "keywords", "doi").get(
        pmid="101"
    )
    assert first == (
        "Tai chi and falls.",
        "Fewer people fell.",
        "Made-up Medicine",
        2020,
        ["Aged"],
        "10.5555/made.up",
    )


@pytest.mark.parametrize(("text", "cause"), [(" ", "empty"), ("Dear diary.\nIt rained.", "format")])
def test_a_bad_file_names_the_cause_and_changes_nothing(lead, text, cause):
    upload = import_text(lead, text)
    assert upload.state == "failed"
    assert cause in upload.error
    assert not lead.project.citations.exists()
    assert not Blob.objects.exists()


def test_an_interrupted_import_shows_nothing_and_then_adds_each_citation_once(lead, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(pool, "changed", lambda project: 1 / 0)
        with pytest.raises(AssertionError):
            import_text(lead, MEDLINE)
    assert serve(lead) == []
    Job.objects.update(not_before=timezone.now())
    run_jobs()
    assert lead.project.citations.count() == len(serve(lead, 5)) == 2
