"""Export then import gives the same work, and work in a file is never dropped in silence."""

import csv
import io
from pathlib import Path

import pytest

from screening.actions.citations.notes import save_note
from screening.actions.citations.tags import apply_tag, make_tag
from screening.actions.deciding.decisions import decide
from screening.actions.deciding.rulings import rule
from screening.actions.duplicates.by_hand import judge_pair, mark_duplicate, unmerge
from screening.actions.finishing import machine
from screening.actions.importing.imports import map_columns
from screening.actions.team.projects import change_settings, create_project
from screening.formats import EXPORTS, Survey, WorkColumn, read
from screening.jobs.imports import preparing
from screening.models.notes import Note, Tagging
from screening.models.stopping import Scope
from screening.queries.citations.export import screened
from screening.queries.duplicates.clusters import doubtful_pairs
from screening.rules.work_proposals import columns_with_work, proposals
from screening.stages import ABSTRACTS
from tests.round_trip import import_with_work, outcome, round_trip
from tests.searches import (
    DANCE,
    STATINS,
    TAI_CHI,
    after_jobs,
    import_bytes,
    import_rows,
    pool_of,
    table,
    votes_on,
)
from tests.support import client_of
from tests.team import join, maybe_assignees

KINDS = ["csv", "xlsx", "ris"]
DESIGN = "Wrong design; not an RCT"
NOTE = '=Two  lines; "quoted"\n\nRAYYAN-LABELS: x \\n'


def exported(member, kind):
    return b"".join(EXPORTS[kind].write(*screened(member, {})))


def statuses(project):
    return [citation.status for citation in pool_of(project)]


def pairs(project):
    place = [citation.pk for citation in pool_of(project)].index
    return sorted((place(p.first_id), place(p.second_id), p.distinct) for p in doubtful_pairs(project))


def tags_and_notes(project):
    return (
        sorted(Tagging.objects.filter(tag__project=project).values_list("citation__title", "tag__name")),
        sorted(Note.objects.filter(member__project=project).values_list("member__user", "text")),
    )


@pytest.fixture
def busy(lead):
    """A dual project with one citation in each state that work can leave it in."""
    change_settings(lead, reviewers_per_citation=2)
    ann, bo, expert = join(lead, "ann"), join(lead, "bo"), join(lead, "expert", expertise=5)
    lead.project.members.filter(pk=lead.pk).update(expertise=0)
    design, age = (lead.project.reasons.create(text=text) for text in (DESIGN, "Too young"))
    import_rows(lead, *({"title": f"Study {letter}"} for letter in "abcdefgh"), TAI_CHI, TAI_CHI, DANCE)
    ruled, agreed, answered, disputed, only_ruled, half, by_machine, _, _, dance = pool_of(lead.project)
    decide(ABSTRACTS, ann, ruled, "relevant", note="Adults")
    decide(ABSTRACTS, lead, ruled, "irrelevant", reason=age, note="Mine")
    rule(ABSTRACTS, lead, ruled, "irrelevant", reason=design, note=NOTE)
    save_note(lead, ruled, "general", "Ask the authors")
    decide(ABSTRACTS, ann, agreed, "irrelevant", reason=design, note=NOTE)
    decide(ABSTRACTS, bo, agreed, "irrelevant", reason=age)
    decide(ABSTRACTS, bo, answered, "relevant")
    decide(ABSTRACTS, ann, answered, "maybe", note="Unsure")
    assert maybe_assignees(answered) == [expert]
    decide(ABSTRACTS, expert, answered, "relevant")
    decide(ABSTRACTS, ann, disputed, "relevant")
    decide(ABSTRACTS, bo, disputed, "irrelevant")
    rule(ABSTRACTS, lead, only_ruled, "relevant")
    decide(ABSTRACTS, bo, half, "maybe")
    run = lead.project.machine_runs.create(member=lead, scope=Scope.REST, chosen=1, state="done")
    machine.exclude_batch(run, [by_machine.pk])
    apply_tag(lead, make_tag(lead, "RCT; pilot"), [dance.pk])
    unmerge(lead, lead.project.citations.exclude(duplicate_of=None).get())
    return lead


@pytest.mark.parametrize("kind", KINDS)
def test_two_round_trips_keep_every_status_vote_ruling_reason_and_pair(busy, kind):
    before = outcome(busy.project), tags_and_notes(busy.project), pairs(busy.project)
    assert statuses(busy.project)[:7] == [
        *("irrelevant", "irrelevant", "relevant", "conflict", "relevant", "awaiting_vote", "machine_excluded")
    ]
    assert before[2] == [(8, 9, True)]
    heir = busy
    for _ in range(2):
        heir = round_trip(heir, kind)
        assert (outcome(heir.project), tags_and_notes(heir.project), pairs(heir.project)) == before
        assert heir.project.imports.get().warnings == ["No citation in the file has an abstract."]
    assert heir.project.machine_runs.values_list("scope", "excluded").get() == ("earlier", 1)


def test_an_export_brought_back_to_its_own_project_changes_nothing(busy):
    before = outcome(busy.project), pairs(busy.project)
    import_ = import_with_work(busy, exported(busy, "csv"))
    assert (import_.added, outcome(busy.project), pairs(busy.project)) == (0, *before)
    assert "exclusion by machine does not pass" in import_.warnings[-1]


def test_abstrackrs_consensus_rules_only_where_the_votes_do_not_give_it(busy):
    heir = round_trip(busy, "abstrackr")
    assert statuses(heir.project)[:6] == statuses(busy.project)[:6]
    assert heir.project.imports.get().earlier_work["rulings"] == 3


def test_the_last_releases_export_keeps_its_statuses_reasons_and_unmerged_pairs(busy):
    released = (Path(__file__).parents[1] / "releases/1.0.0/export.csv").read_text("utf-8-sig")
    rows = list(csv.reader(io.StringIO(exported(busy, "csv").decode("utf-8-sig"), newline="")))
    width = rows[0].index("found_in") + 1
    assert [n for n in rows[0][:width] if ": " not in n] == [
        n for n in released.partition("\n")[0].split(",") if ": " not in n
    ]
    heir = create_project(busy.user, name="Again", reviewers_per_citation=2)
    heir.project.reasons.create(text=DESIGN)
    import_with_work(
        heir, table(*(dict(zip(rows[0][:width], row, strict=False)) for row in rows[1:])).encode()
    )
    assert (statuses(heir.project), pairs(heir.project)) == (statuses(busy.project), [(8, 9, False)])
    assert set(heir.project.reasons.values_list("text", flat=True)) <= {DESIGN, "Too young"}


def test_a_single_vote_is_not_made_final_in_a_dual_project(lead):
    change_settings(lead, reviewers_per_citation=2)
    rows = [TAI_CHI | {"decision": "relevant", "decision: Ann": "relevant"}, DANCE | {"decision": "maybe"}]
    import_ = import_with_work(lead, table(*rows).encode())
    assert statuses(lead.project) == ["awaiting_vote", "unscreened"]
    assert ["fewer than this project needs" in import_.warnings[1], "maybe" in import_.warnings[2]] == [
        True
    ] * 2


def test_a_changed_vote_outlives_the_note_that_rayyan_left(lead):
    note = 'Cited by: 3 | RAYYAN-INCLUSION: {"lead@example.org"=>"Included"}'
    import_with_work(lead, f"TY  - JOUR\nTI  - Moss\nN1  - {note}\nER  -\n".encode())
    decide(ABSTRACTS, lead, pool_of(lead.project)[0], "irrelevant")
    ris = exported(lead, "ris")
    assert b"RAYYAN" not in ris
    as_released = ris.replace(b"N1  - ", f"N1  - {note}\r\nN1  - ".encode(), 1)
    for data in (ris, as_released):
        import_with_work(heir := create_project(lead.user, name="Again"), data)
        assert (outcome(heir.project), tags_and_notes(heir.project)) == (
            outcome(lead.project),
            tags_and_notes(lead.project),
        )


@pytest.mark.parametrize("ask", ["if_earlier_work", "if_unclear"])
def test_work_that_starts_late_in_a_file_is_noticed(lead, monkeypatch, ask):
    monkeypatch.setattr(preparing, "RECORDS_SAMPLED", 2)
    late = DANCE | {"notes": 'RAYYAN-INCLUSION: {"Ann"=>"Included"}'}
    import_ = import_bytes(lead, table(TAI_CHI, STATINS, late).encode(), ask=ask)
    if ask == "if_unclear":
        assert "not read: “Rayyan decision: Ann”" in import_.warnings[0]
    else:
        assert (import_.state, import_.preview["count"], import_.citations.count()) == ("needs_mapping", 3, 0)
        assert import_.preview["work"][0]["person"] == "Ann"


def test_reasons_whose_author_is_unknown_are_kept_from_blind_reviewers_but_not_lost(lead, reviewer):
    other = join(lead, "other")
    votes = {f"decision: {member.user.email}": "exclude" for member in (reviewer, other)}
    import_ = import_with_work(lead, table(TAI_CHI | votes | {"reasons": "Mice; Old"}).encode())
    assert b"Mice" not in exported(reviewer, "csv")
    assert lead.notes.get().text == "Exclusion reason: Mice\nExclusion reason: Old"
    assert "kept as the importer's note (1 in all)" in import_.warnings[-1]


@pytest.mark.parametrize(
    ("columns", "uses"),
    [
        ({"Verdict": "Ja"}, [("decision", "")]),
        ({"Round one": "Exclude", "Open access": "yes"}, [("decision", ""), ("", "")]),
        (
            {"Ann": "include", "Bo": "maybe", "Final": "include"},
            [("decision", "Ann"), ("decision", "Bo"), ("ruling", "")],
        ),
        ({"decision: Ann": "yes", "Full text decision": "no"}, [("decision", "Ann"), ("", "")]),
    ],
)
def test_decisions_are_proposed_under_any_name(columns, uses):
    survey = Survey(read(io.BytesIO(table({"title": "Moss"} | columns).encode()), "sheet"))
    assert [(proposal.column.kind, proposal.column.person) for proposal in proposals(survey)] == uses


def test_decisions_whose_words_were_given_no_meaning_are_reported(lead):
    import_ = import_bytes(lead, table(DANCE | {"Verdict": "Ja"}).encode(), ask="if_earlier_work")
    map_columns(lead, import_, {}, [WorkColumn("Verdict", "decision", values={"ja": ""})])
    assert "not read: “Verdict”" in after_jobs(import_).warnings[0]


def test_no_databases_export_is_taken_for_screening(real_data):
    screened_in = ("abstrackr", "rayyan", "covidence", "eppi", "manifest")
    for path in (real_data / "exports").iterdir():
        if not any(name in path.name for name in screened_in):
            assert (path.name, columns_with_work(Survey(read(io.BytesIO(path.read_bytes()), "")))) == (
                path.name,
                [],
            )


def test_a_sheet_of_unknown_headers_needs_its_titles_and_is_then_offered_its_verdicts(lead):
    sheet = "Kopf,Urteil,Grund\nTai chi for falls,ja,\nStatins in mice,nein,Tiere; keine Menschen\n"
    import_ = import_bytes(lead, sheet.encode(), ask="if_earlier_work")
    client, page = client_of(lead), f"/projects/{lead.project_id}/imports/{import_.pk}/columns/"
    assert "Choose the column that holds the titles" in client.post(page, {"title": ""}).text
    client.post(page, {"title": "Kopf"})
    assert [column["name"] for column in after_jobs(import_).preview["work"]] == ["Urteil", "Grund"]
    meanings = {"value0-0": "relevant", "value0-1": "irrelevant"}
    client.post(page, {"title": "Kopf", "kind0": "decision", "kind1": "reasons", **meanings})
    after_jobs(import_)
    assert [votes_on(c) for c in pool_of(lead.project)] == [{"Lead": "relevant"}, {"Lead": "irrelevant"}]
    assert lead.project.reasons.get().text == "Tiere; keine Menschen"


def test_an_unmerge_brings_back_the_pairs_that_the_merge_hid_or_moved(lead):
    import_rows(lead, DANCE, TAI_CHI, TAI_CHI | {"doi": "10.5555/other"})
    dance, first, second = pool_of(lead.project)
    mark_duplicate(lead, second, first)
    assert pairs(lead.project) == []
    unmerge(lead, second)
    assert pairs(lead.project) == [(1, 2, False)]
    judge_pair(lead, doubtful_pairs(lead.project).get(), distinct=True)
    for _ in range(2):
        mark_duplicate(lead, second, dance)
        assert pairs(lead.project) == [(0, 1, True)]
        unmerge(lead, second)
        assert pairs(lead.project) == [(0, 2, True), (1, 2, True)]
