import gzip
import io
import json
import random
import uuid

import pytest
from django.apps import apps
from django.core.management import call_command

from screening.actions import pool
from screening.actions.abstracts.pilots import start_pilot
from screening.actions.archives import stand_ins
from screening.actions.archives.restores import CUT_SHORT, start_restore
from screening.actions.citations.tags import apply_tag, make_tag
from screening.actions.deciding import changes
from screening.actions.deciding.decisions import decide, decide_many, undo
from screening.actions.deciding.discussions import comment
from screening.actions.deciding.serving import serve
from screening.actions.duplicates.by_hand import mark_duplicate, unmerge
from screening.actions.finishing import machine
from screening.actions.finishing.double_check import start_check
from screening.actions.ranking.terms import label_term
from screening.actions.team.members import add_member, change_member, remove_member
from screening.actions.team.projects import change_settings, create_project, delete_project
from screening.errors import Refused
from screening.models.accounts import User
from screening.models.assignments import Assignment
from screening.models.citations import Citation
from screening.models.notes import Note
from screening.queries.archives.tables import archived_tables, is_left_out, references, rows_of
from screening.queries.archives.writing import archive, archive_for
from screening.stages import ABSTRACTS
from tests.searches import DANCE, STATINS, TAI_CHI, after_jobs, import_rows, pool_of, votes_on
from tests.support import add_citations, api, at_once, client_of, make_user, run_jobs


@pytest.fixture
def review(lead, reviewer):
    import_rows(
        lead,
        TAI_CHI | {"authors": "Ådne, B", "Mine": "太极"},
        STATINS,
        DANCE,
        DANCE,
        TAI_CHI | {"doi": "10.5555/x"},
    )
    tai_chi, statins, dance, _ = pool_of(lead.project)
    decide(ABSTRACTS, lead, tai_chi, "relevant", seconds=1.5, request_id=uuid.uuid4())
    decide(ABSTRACTS, reviewer, statins, "irrelevant", reason=lead.project.reasons.create(text="Animals"))
    apply_tag(reviewer, make_tag(reviewer, "Secret", private=True), [statins.pk])
    apply_tag(reviewer, make_tag(reviewer, "Shared"), [statins.pk])
    Note.objects.create(citation=statins, member=reviewer, text="Mice.")
    comment(ABSTRACTS, lead, tai_chi, "Is this exercise?")
    mark_duplicate(lead, statins, dance)
    label_term(lead, "falls", 2)
    run_jobs()
    return lead.project


def restored(user, data, **options):
    return after_jobs(start_restore(user, io.BytesIO(data), **options))


def lines_of(project):
    return [json.loads(line) for line in gzip.decompress(b"".join(archive(project))).splitlines()]


def packed(lines):
    return gzip.compress("".join(f"{json.dumps(line)}\n" for line in lines).encode())


def contents(project):
    """Every archived row, with each id replaced by the row's position in its table."""
    rows = {table: list(rows_of(table, project.pk).order_by("pk").values()) for table in archived_tables()}
    places = {table: {row[table._meta.pk.attname]: n for n, row in enumerate(rows[table])} for table in rows}
    for table in rows:
        for row in rows[table]:
            for name, target in {"id": table, **references(table)}.items():
                if row.get(name) and target is not User:
                    row[name] = places[target][row[name]]
            row.pop("pool_version", None)
    return {table.__name__: found for table, found in rows.items()}


def test_every_model_is_archived_or_marked():
    for model in apps.get_app_config("screening").get_models():
        assert (model in archived_tables()) != bool(is_left_out(model)), (
            f"An archived model refers to {model.__name__}"
        )
    for table in archived_tables()[1:]:
        assert "project" in str(rows_of(table, 1).query)


def test_an_admin_restores_every_row_as_it_was(review, lead, tmp_path):
    call_command("archive_project", review.pk, tmp_path / "review.winnow")
    call_command("restore_project", tmp_path / "review.winnow", lead=lead.user.email, link_accounts=True)
    copy = lead.user.restores.get().project
    before, after = contents(review), contents(copy)
    assert after["Event"].pop()["action"] == "project restored from an archive"
    assert after == before
    assert all(
        before[name] for name in ("Decision", "Carried", "DoubtfulPair", "Tagging", "LabelledTerm", "Comment")
    )


def test_a_restored_project_goes_on_working(review, lead):
    client = client_of(lead)
    file = io.BytesIO(b"".join(client.get(api(review, "archive/")).streaming_content))
    made = client.post("/api/v1/restores/", {"file": file}).json()
    assert client.get(f"/api/v1/projects/{made['id']}/").status_code == 404
    run_jobs()
    assert client.get(f"/api/v1/restores/{made['id']}/").json()["state"] == "done"
    heir = lead.user.memberships.get(project=made["id"])
    assert [tag.name for tag in heir.project.tags.all()] == ["Shared"]
    assert [citation.doi for citation in serve(ABSTRACTS, heir, 5)] == ["10.5555/x"]
    unmerge(heir, heir.project.citations.get(doi=STATINS["doi"]))
    assert [citation.status for citation in pool_of(heir.project)][:3] == [
        "relevant",
        "irrelevant",
        "unscreened",
    ]


@pytest.mark.parametrize("kind", ["pilot", "machine_check"])
@pytest.mark.parametrize("suspended_were_kept", [True, False])
def test_an_undo_after_a_restore_returns_a_citation_to_its_queue(lead, project, kind, suspended_were_kept):
    add_citations(project, 3)
    if kind == "pilot":
        start_pilot(lead, 1)
    else:
        machine.exclude(lead, "rest")
        run_jobs()
        start_check(lead, lead, 1)
    decide(ABSTRACTS, lead, serve(ABSTRACTS, lead)[0], "irrelevant")
    if not suspended_were_kept:  # as in release 1.0.0
        Assignment.with_suspended.all().delete()
    copy = restored(lead.user, b"".join(archive(project))).project
    vote = copy.decisions.votes().get()
    undo(ABSTRACTS, vote.member, vote.citation)
    assert list(Assignment.with_suspended.filter(project=copy).values_list("kind", "active")) == [
        (kind, True)
    ]


def test_an_uploader_puts_no_words_in_the_mouth_of_an_account(review, lead, reviewer, outsider):
    project = restored(outsider, b"".join(archive_for(lead))).project
    assert [member.user for member in project.members.active()] == [outsider]
    assert votes_on(pool_of(project)[0]) == {"Lead": "relevant"}
    for table in archived_tables():
        for name, target in references(table).items():
            if target is User:
                assert not rows_of(table, project.pk).filter(
                    **{f"{name}__in": [lead.user_id, reviewer.user_id]}
                )
    assert not any(user.has_usable_password() for user in stand_ins.accounts_of(project))


class TestTakingOver:
    @pytest.fixture
    def heir(self, review, lead):
        return restored(lead.user, b"".join(archive_for(lead))).project.members.get(user=lead.user)

    @pytest.fixture
    def token(self, heir):
        return client_of(heir).get(api(heir.project, "stand-ins/")).json()["results"][0]["token"]

    def test_a_link_gives_its_holder_their_work_once(self, heir, token, reviewer, outsider):
        assert "2 decisions" in client_of(reviewer).get(f"/take-over/{token}/").text
        assert client_of(reviewer).post("/api/v1/take-over/", {"token": token}).json() == {
            "project": heir.project_id
        }
        member = heir.project.members.active().get(user=reviewer.user)
        assert (member.role, member.notes.count(), stand_ins.accounts_of(heir.project).count()) == (
            "reviewer",
            2,
            0,
        )
        for used in (token, f"{token}x"):
            with pytest.raises(Refused, match="used"):
                stand_ins.take_over(outsider, used)

    def test_work_done_since_is_kept_unless_it_is_on_the_same_citations(
        self, heir, token, reviewer, outsider
    ):
        _, decided, undecided = pool_of(heir.project)
        decide(ABSTRACTS, add_member(heir, outsider.email, "reviewer"), decided, "relevant")
        with pytest.raises(Refused, match="same citations"):
            stand_ins.take_over(outsider, token)
        decide(ABSTRACTS, add_member(heir, reviewer.user.email, "reviewer"), undecided, "relevant")
        assert stand_ins.take_over(reviewer.user, token).decisions.votes().count() == 3

    def test_a_member_keeps_their_expertise_and_share(self, heir, token, reviewer):
        change_member(heir, add_member(heir, reviewer.user.email, "reviewer"), expertise=7, share=40)
        member = stand_ins.take_over(reviewer.user, token)
        assert (member.expertise, member.share) == (7, 40)

    def test_a_link_ends_with_its_makers_place(self, heir, token, outsider):
        successor = add_member(heir, make_user("successor").email, "reviewer")
        change_member(heir, successor, role="lead")
        remove_member(successor, heir)
        with pytest.raises(Refused):
            stand_ins.take_over(outsider, token)


def edited(project, table, field, value):
    lines = lines_of(project)
    start = next(n for n, line in enumerate(lines) if isinstance(line, dict) and line.get("table") == table)
    lines[start + 1][lines[start]["fields"].index(field)] = value
    return packed(lines)


def assert_left_nothing(restore, cause):
    assert restore.state == "failed"
    assert cause in restore.error
    assert not any(rows_of(table, restore.pk).exists() for table in archived_tables()[1:])
    assert not stand_ins.accounts_of(restore.project)


def test_a_bad_archive_names_the_cause_and_leaves_nothing(review, outsider):
    foreign = import_rows(create_project(outsider, name="Other"), DANCE).citations.get()
    whole = b"".join(archive(review))
    for data, cause in [
        (whole[:-200], CUT_SHORT),
        (packed(lines_of(review)[:-1]), "cut short"),
        (packed([*lines_of(review)[:-1], {"table": "user", "fields": ["id"]}, [1], {"end": True}]), "newer"),
        (edited(review, "decision", "citation_id", foreign.pk), "does not hold"),
        (edited(review, "decision", "label", "perhaps"), "“decision” is not valid"),
        (edited(review, "citation", "authors", [1]), "“citation” is not valid"),
        (edited(review, "note", "text", "\0"), "“note” is not valid"),
    ]:
        assert_left_nothing(restored(outsider, data), cause)


def test_any_value_out_of_place_restores_or_is_refused(review, outsider):
    rng = random.Random(0)
    for _ in range(12):
        lines = lines_of(review)
        row = rng.choice([line for line in lines if isinstance(line, list)])
        row[rng.randrange(len(row))] = rng.choice([None, -1, 2**70, 1e999, "x" * 300, "\ud800", [], {}, True])
        assert restored(outsider, packed(lines)).state in ("done", "failed")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"title\nA", "not a Winnow"),
        (packed([{"format": "winnow-project"}])[:20], "cut short"),
        (packed([{"format": "winnow-project", "version": 99}]), "newer"),
    ],
    ids=["a table", "cut", "a later version"],
)
def test_other_files_are_refused_at_once(outsider, data, cause):
    with pytest.raises(Refused, match=cause):
        start_restore(outsider, io.BytesIO(data))


def test_an_interrupted_restore_starts_again(review, outsider, monkeypatch):
    restore = start_restore(outsider, io.BytesIO(b"".join(archive(review))))
    with monkeypatch.context() as patch:
        patch.setattr(pool, "changed", lambda project: 1 / 0)
        after_jobs(restore, may_fail=True)
    assert not outsider.memberships.active().exists()
    assert after_jobs(restore).state == "done"
    assert (
        Citation.objects.filter(project=restore.pk).count(),
        stand_ins.accounts_of(restore.project).count(),
    ) == (5, 2)


def test_an_archive_shows_one_moment_and_holds_up_no_decision(transactional_db, review, lead, monkeypatch):
    monkeypatch.setattr("screening.queries.archives.writing.chunks", lambda items: ([item] for item in items))
    decisions, undecided = review.decisions.count(), pool_of(review)[-1]
    parts = archive(review)
    start = [next(parts) for _ in range(4)]
    at_once(lambda label: decide(ABSTRACTS, lead, undecided, label), ["relevant"])
    project = restored(lead.user, b"".join([*start, *parts])).project
    assert (project.decisions.count(), review.decisions.count()) == (decisions, decisions + 1)


def test_statuses_that_were_still_being_derived_are_derived_after_a_restore(lead, citations, monkeypatch):
    monkeypatch.setattr(changes, "MAX_AT_ONCE", 3)
    decide_many(ABSTRACTS, lead, [citation.pk for citation in citations], "irrelevant")
    change_settings(lead, reviewers_per_citation=2)
    project = restored(lead.user, b"".join(archive(lead.project))).project
    assert set(project.citations.values_list("status", flat=True)) == {"awaiting_vote"}


def test_deleting_a_restored_project_takes_its_stand_ins_along(review, outsider):
    before = User.objects.count()
    project = restored(outsider, b"".join(archive(review))).project
    assert User.objects.count() > before
    delete_project(project.members.get(user=outsider), project.name)
    run_jobs()
    assert User.objects.count() == before
