import io
import zipfile

import pytest

from screening.actions import bulk_sql, pool
from screening.actions.deciding.decisions import decide
from screening.actions.deciding.serving import serve
from screening.actions.duplicates import merging
from screening.actions.duplicates.by_hand import mark_duplicate
from screening.actions.importing import import_files
from screening.actions.importing.imports import import_records, start_import, undo_import
from screening.actions.importing.searches import name_source
from screening.errors import Refused
from screening.formats import Record, limits
from screening.jobs.imports import writing
from screening.models.blobs import Blob
from screening.models.jobs import Queue
from screening.queries.finishing.identification import identification
from screening.stages import ABSTRACTS
from screening.workers.leases import claim
from tests.searches import DANCE, STATINS, TAI_CHI, after_jobs, import_bytes, import_rows, pool_of, table
from tests.support import import_text, status_of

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


def titles(project):
    return sorted(citation.title for citation in pool_of(project))


def test_a_pubmed_file_becomes_citations(lead):
    import_ = import_text(lead, MEDLINE)
    assert (import_.state, import_.added, import_.source, lead.project.citation_count) == (
        "done",
        2,
        "PubMed",
        2,
    )
    assert [record["title"] for record in import_.preview["records"]] == [
        "Tai chi and falls.",
        "Statins in mice.",
    ]
    first = lead.project.citations.values_list("abstract", "journal", "year", "keywords", "doi").get(
        pmid="101"
    )
    assert first == ("Fewer people fell.", "Made-up Medicine", 2020, ["Aged"], "10.5555/made.up")
    assert not Blob.objects.filter(name=import_.file_blob).exists()


@pytest.mark.parametrize(("text", "cause"), [(" ", "empty"), ("Dear diary.\nIt rained.", "format")])
def test_a_bad_file_names_the_cause_and_changes_nothing(lead, text, cause):
    import_ = import_text(lead, text)
    assert import_.state == "failed"
    assert cause in import_.error
    assert not lead.project.citations.exists()
    assert not Blob.objects.exists()


def test_one_bad_byte_or_record_does_not_sink_the_file(lead):
    good = "".join(f"TY  - JOUR\nTI  - Étude numéro {n} à Genève\nER  - \n" for n in range(30)).encode()
    import_ = import_bytes(
        lead, good + b"TY  - JOUR\nTI  - Bad \xff byte\nER  - \nTY  - JOUR\nVL  - 3\nER  - \n"
    )
    assert import_.added == 31
    assert [problem[:8] for problem in import_.skipped] == ["Line 94:"]
    assert any("choose another encoding" in warning for warning in import_.warnings)


def test_certain_duplicates_merge_with_the_fullest_fields_and_every_source(lead):
    first = import_rows(lead, TAI_CHI, STATINS, STATINS | {"journal": "Mouse Monthly"})
    second = import_rows(lead, TAI_CHI | {"abstract": "Fewer fell.", "pmid": "101"}, DANCE)
    assert [(import_.added, import_.merged) for import_ in (first, second)] == [(2, 1), (1, 1)]
    tai_chi, statins, _ = pool_of(lead.project)
    assert (tai_chi.abstract, tai_chi.pmid, statins.journal) == ("Fewer fell.", "101", "Mouse Monthly")
    assert tai_chi.copies.values_list("batch", "line", "merge_reason").get() == (second.pk, 2, "Same DOI")
    name_source(lead, first, "Embase")
    name_source(lead, second, "Scopus")
    counts = identification(lead.project)
    assert (counts.by_source, counts.duplicates) == ({"Embase": 3, "Scopus": 2}, 2)


def test_the_same_file_again_adds_nothing_and_counts_once(lead):
    rows = [TAI_CHI, STATINS, {"title": "Editorial"}, {"title": "Editorial"}]
    import_rows(lead, *rows)
    kept, copy, *_ = pool_of(lead.project)
    mark_duplicate(lead, copy, kept)
    again = import_rows(lead, *rows)
    assert (again.state, again.added, again.merged, lead.project.citation_count) == ("done", 0, 4, 3)
    assert again.replaces.count() == 1
    assert identification(lead.project).records == 4


def test_different_dois_never_merge_unasked_even_through_a_copy_without_one(lead):
    printed = {"authors": "Adler A", "journal": "Falls", "volume": "3", "pages": "10-19"}
    import_rows(lead, TAI_CHI | printed | {"doi": ""}, TAI_CHI | printed)
    assert lead.project.citation_count == 1
    import_ = import_rows(lead, TAI_CHI | printed | {"doi": "10.5555/part.two"})
    assert (import_.added, import_.suggested) == (1, 1)


def test_unrelated_titles_in_other_scripts_stay_apart(lead):
    scripts = [
        "太极拳对老年人跌倒的影响",
        "他汀类药物与小鼠骨密度研究",
        "Танцы и равновесие после инсульта",
        "Статины",
    ]
    import_ = import_rows(lead, *({"title": title, "year": 2020} for title in scripts))
    assert (import_.added, import_.suggested) == (4, 0)


def test_a_zip_says_which_file_each_copy_came_from(lead):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.csv", table(TAI_CHI))
        archive.writestr("b.csv", table(DANCE, TAI_CHI))
    import_ = import_bytes(lead, packed.getvalue())
    assert import_.citations.exclude(duplicate_of=None).get().place_in_file == "b.csv, line 3"


def test_records_can_be_imported_without_a_file(lead):
    records = [Record(**TAI_CHI, authors=["Ådne, B"], original={"Mine": "x"}), Record(**TAI_CHI)]
    import_ = after_jobs(import_records(lead.project, None, records, "Last year's review"))
    assert (import_.added, import_.merged, pool_of(lead.project)[0].authors) == (1, 1, ["Ådne, B"])


def test_two_imports_into_one_project_never_run_at_once(lead):
    uploads = [start_import(lead, io.BytesIO(table(TAI_CHI).encode()), name) for name in "ab"]
    lease = claim(Queue.IMPORTS)
    assert claim(Queue.IMPORTS) is None
    lease.update(lease=None, leased_until=None)
    assert [after_jobs(import_).added for import_ in uploads] == [1, 0]


@pytest.mark.parametrize(
    ("module", "step"), [(bulk_sql, "update"), (merging, "reconcile"), (pool, "changed")]
)
def test_an_interrupted_import_shows_nothing_and_then_adds_each_citation_once(
    lead, monkeypatch, module, step
):
    import_rows(lead, DANCE)
    monkeypatch.setattr(writing, "ROWS_A_TURN", 2)
    rows = table(TAI_CHI, STATINS, TAI_CHI, DANCE | {"abstract": "They danced."})
    import_ = start_import(lead, io.BytesIO(rows.encode()), "search.csv")
    with monkeypatch.context() as patch:
        patch.setattr(module, step, lambda *arguments: 1 / 0)
        after_jobs(import_, may_fail=True)
    assert import_.citations.count() == 4
    assert [(citation.title, citation.abstract) for citation in serve(ABSTRACTS, lead, 5)] == [
        (DANCE["title"], "")
    ]
    assert (after_jobs(import_).added, import_.merged, import_.citations.count()) == (2, 2, 4)
    assert pool_of(lead.project)[0].abstract == "They danced."


def test_an_import_that_always_crashes_is_given_up_and_the_next_goes_on(lead, monkeypatch):
    doomed, fine = (start_import(lead, io.BytesIO(table(row).encode()), "a") for row in (TAI_CHI, DANCE))
    write = writing.write
    monkeypatch.setattr(
        writing, "write", lambda import_, lease: write(import_, lease) if import_ == fine else 1 / 0
    )
    for _ in range(6):
        after_jobs(doomed, may_fail=True)
    assert (doomed.state, after_jobs(fine).state) == ("failed", "done")


def test_a_project_is_refused_citations_past_its_limit(lead, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CITATIONS", 2)
    import_rows(lead, TAI_CHI, STATINS)
    assert import_rows(lead, TAI_CHI).state == "done"
    import_ = import_rows(lead, DANCE, STATINS)
    assert (import_.state, import_.citations.count(), lead.project.citation_count) == ("failed", 0, 2)
    assert "limit of 2 citations" in import_.error


def test_a_file_past_the_limit_is_refused_before_it_is_stored(lead, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", limits.MEGABYTE)
    with pytest.raises(Refused, match="larger than the limit of 1 MB"):
        start_import(lead, io.BytesIO(bytes(limits.MEGABYTE + 1)), "big.ris")
    assert not lead.project.imports.exists()


class TestUndoing:
    def undo(self, lead, import_):
        undo_import(lead, import_)
        assert (after_jobs(import_).state, import_.undoing) == ("undone", False)
        lead.project.refresh_from_db()
        assert lead.project.citation_count == len(pool_of(lead.project))

    def test_a_publication_that_another_import_brought_stays_with_its_decisions(self, lead):
        first = import_rows(lead, TAI_CHI | {"journal": "Wrong"}, STATINS)
        import_rows(lead, TAI_CHI, DANCE)
        import_rows(lead, TAI_CHI | {"abstract": "Fewer fell."})
        decide(ABSTRACTS, lead, pool_of(lead.project)[0], "relevant")
        self.undo(lead, first)
        assert titles(lead.project) == [DANCE["title"], TAI_CHI["title"]]
        kept = pool_of(lead.project)[0]
        assert (kept.status, kept.journal, kept.abstract) == ("relevant", "", "Fewer fell.")
        assert identification(lead.project).duplicates == 1

    def test_the_fields_that_it_filled_go_but_decisions_on_its_copies_stay(self, lead):
        import_rows(lead, TAI_CHI)
        second = import_rows(lead, STATINS | {"abstract": "Mice."})
        kept, copy = pool_of(lead.project)
        decide(ABSTRACTS, lead, copy, "relevant")
        mark_duplicate(lead, copy, kept)
        self.undo(lead, second)
        assert [(c.abstract, c.status) for c in pool_of(lead.project)] == [("", "relevant")]

    def test_importing_again_brings_the_decisions_back(self, lead):
        import_ = import_rows(lead, TAI_CHI, STATINS)
        decide(ABSTRACTS, lead, pool_of(lead.project)[0], "relevant")
        for _ in range(2):
            self.undo(lead, import_)
            assert serve(ABSTRACTS, lead) == []
            import_ = import_rows(lead, TAI_CHI, STATINS)
            assert [status_of(citation) for citation in pool_of(lead.project)] == ["relevant", "unscreened"]
            assert (import_.added, import_.merged, lead.project.citation_count) == (2, 0, 2)

    def test_an_import_that_has_not_begun_is_cancelled(self, lead):
        import_ = start_import(lead, io.BytesIO(MEDLINE.encode()), "search.txt")
        self.undo(lead, import_)
        assert not lead.project.citations.exists()
        assert not Blob.objects.exists()


def test_a_large_file_is_read_ahead_with_the_same_result(lead, monkeypatch):
    monkeypatch.setattr(import_files, "READ_AHEAD_BYTES", 0)
    import_ = import_text(lead, f"{MEDLINE}\n{MEDLINE}")
    assert (import_.state, import_.added, import_.merged, import_.encoding) == ("done", 2, 2, "utf-8")
    assert titles(lead.project) == ["Statins in mice.", "Tai chi and falls."]
