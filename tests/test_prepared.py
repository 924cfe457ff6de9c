from datetime import timedelta

import pytest
from django.utils import timezone

from screening import prepared
from screening.models.projects import Membership, Project

pytestmark = pytest.mark.django_db


def members(name, joined_before, left_out):
    found = Membership.objects.select_related("project", "user").exclude(pk__in=left_out)
    return found.filter(project__name=name, joined_at__lt=joined_before).order_by("pk")


def described(found):
    return [(m.pk, m.joined_at, m.left_at, m.project.blind, m.user.email) for m in found]


def test_it_answers_as_the_orm_does_for_each_calls_own_values(lead, reviewer, django_assert_num_queries):
    select, now = prepared.select(members), timezone.now()
    cases = [
        (name, time, left_out)
        for name in (lead.project.name, "100% ' other")
        for time in (now, now - timedelta(days=1))
        for left_out in ([], [lead.pk], [reviewer.pk], {lead.pk, reviewer.pk})
    ]
    with django_assert_num_queries(len(cases)):
        answers = [described(select(*case)) for case in cases]
    assert answers == [described(members(*case)) for case in cases]
    assert [len(answer) for answer in answers[:5]] == [2, 1, 1, 0, 0]


def test_no_ids_and_impossible_ids_find_nothing(lead):
    names = prepared.select(lambda ids: Project.objects.filter(pk__in=ids).values_list("name", "blind"))
    assert names([lead.project_id]) == [(lead.project.name, True)]
    assert names([]) == names([2**70]) == []


def test_each_call_may_ask_for_another_number_of_rows(lead, reviewer):
    ids = prepared.first(lambda pk: Membership.objects.filter(project=pk).order_by("pk").values_list("pk"))
    both = [(lead.pk,), (reviewer.pk,)]
    assert [ids(limit, lead.project_id) for limit in (1, 5, 0)] == [both[:1], both, []]


def test_an_update_changes_only_its_rows_and_counts_them(lead, reviewer):
    grade = prepared.update(lambda pk, years: (Membership.objects.filter(pk=pk), {"expertise": years}))
    assert [grade(lead.pk, 41), grade(reviewer.pk, 42), grade(0, 43)] == [1, 1, 0]
    assert dict(Membership.objects.values_list("pk", "expertise")) == {lead.pk: 41, reviewer.pk: 42}
