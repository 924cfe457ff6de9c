"""Work that came in a file is as hidden from a blind reviewer as work done in Winnow."""

import io
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from screening.actions.archives.restores import start_restore
from screening.actions.citations.search import catch_up
from screening.formats import EXPORTS
from screening.formats.work.blinding import MISPLACED_LABELS, part_from_work
from screening.models.citations import Citation
from tests.round_trip import import_with_work
from tests.searches import DANCE, STATINS, TAI_CHI, pool_of, table
from tests.site.test_blinding import SECRET, read_by
from tests.support import add_citations, api, client_of, import_text, run_jobs

RAYYAN = f'RAYYAN-INCLUSION: {{"Ann"=>"Maybe", "{SECRET}"=>"Excluded"}} | RAYYAN-LABELS: old,{SECRET}'
RIS = f"""TY  - CONF
TI  - Moss for sleep
AB  - They slept. {RAYYAN}
SN  - 1234-5678
UR  - https://example.org/moss
UR  - {SECRET}
KW  - moss
KW  - Exclude: {SECRET}
KW  - {RAYYAN}
C1  - {SECRET}
N1  - {RAYYAN}
N1  - Winnow [notes: Ann] {SECRET}
ER  -
"""
SHEET = table(
    TAI_CHI | dict.fromkeys(["Notes", "Tags", "consensus", "general notes (Ann)", "Ann thinks"], SECRET),
    STATINS | dict.fromkeys(["TY", "SN", "LA"], SECRET),
    DANCE | {"Manual Tags": f"stroke; {SECRET}_included"},
)


def showing_the_secret(member):
    project, urls = member.project, []
    for citation in pool_of(project):
        urls += [
            reverse("citation", args=[project.pk, citation.pk]),
            api(project, f"citations/{citation.pk}/"),
        ]
    urls += [api(project, f"export/?type={name}") for name in EXPORTS]
    found = client_of(member).get(api(project, "citations/"), {"q": SECRET}).json()["count"]
    return [url for url, text in read_by(member, urls).items() if SECRET in text] + ["search"] * found


def test_no_tag_column_or_keyword_gives_work_away(lead, reviewer):
    import_text(lead, RIS)
    import_text(lead, SHEET)
    assert showing_the_secret(reviewer) == []
    assert showing_the_secret(lead) == [api(lead.project, f"export/?type={t}") for t in ("ris", "ris-parts")]
    (ris,) = read_by(reviewer, [api(lead.project, "export/?type=ris")]).values()
    kept = [
        "TY  - CONF",
        "AB  - They slept.",
        "KW  - moss",
        "SN  - 1234-5678",
        "UR  - https://example.org/moss",
    ]
    assert set(kept) <= set(ris.splitlines())


def test_the_reasons_in_a_file_are_offered_as_filters_only_to_those_who_may_see_them(lead, reviewer):
    rows = [
        TAI_CHI | {"decision: Ann": "irrelevant", "reason: Ann": SECRET},
        STATINS
        | {f"decision: {reviewer.user.email}": "irrelevant", f"reason: {reviewer.user.email}": "Mine"},
    ]
    import_with_work(lead, table(*rows).encode())
    url = reverse("citations", args=[lead.project_id])
    assert f">{SECRET}</span>" in read_by(lead, [url])[url]
    page = read_by(reviewer, [url])[url]
    assert SECRET not in page
    assert ">Mine</span>" in page


@pytest.mark.parametrize("way", ["upgrade", "archive"])
def test_work_that_an_earlier_release_left_in_the_keywords_is_set_aside(lead, reviewer, way):
    keywords = ["moss", f"{SECRET}: exclude"]
    add_citations(lead.project, 1, keywords=keywords, as_imported={"keywords": keywords[1:]})
    run_jobs()
    assert "search" in showing_the_secret(reviewer)
    if way == "upgrade":
        import_module("screening.migrations.0007_work_out_of_fields").forward(apps, None)
        lead.project.refresh_from_db()
        assert catch_up(lead.project)
        run_jobs()
        assert showing_the_secret(reviewer) == []
    else:
        archive = client_of(lead).get(api(lead.project, "archive/"))
        start_restore(lead.user, io.BytesIO(b"".join(archive.streaming_content)))
        run_jobs()
    assert Citation.objects.values_list("keywords", "as_imported", "original").latest("pk") == (
        ["moss"],
        {"keywords": []},
        {MISPLACED_LABELS: keywords[1]},
    )


def test_labels_are_told_from_real_keywords():
    labels = ["Include", "#maybe", "✓ included", "Ann: exclude", "excluded (mice)", "Exclusion reason: age"]
    real = ["NO", "social exclusion", "excluded volume", "irrelevant speech", "Data/statistics", "nucleus"]
    assert part_from_work("", real + labels) == ("", real, {MISPLACED_LABELS: "\n".join(labels)})
