"""The one test of whether a citation is open to a member's vote."""

import re
from datetime import datetime
from typing import Any

from django.db.models import BooleanField, Func
from django.utils import timezone

from screening.models.assignments import FILLING_A_VOTE, QUEUED
from screening.models.projects import Membership
from screening.stages import Stage

_SQL = """(
    NOT EXISTS (
        SELECT 1 FROM {decisions} vote
        WHERE vote.citation_id = {id} AND vote.member_id = {member} AND vote.kind = 'vote' AND vote."current"
    )
    AND {votes} + (
        SELECT COALESCE(SUM(CASE
            WHEN given.member_id = {member} THEN CASE WHEN given.kind IN ({queued}) THEN {needed} ELSE 0 END
            WHEN given.kind IN ({filling}) THEN 1
            ELSE 0
        END), 0)
        FROM {assignments} given
        WHERE given.citation_id = {id} AND given.active
            AND (given.expires_at IS NULL OR given.expires_at > {now})
    ) < {needed}
)"""


class OpenTo(Func):
    """A filter on a stage's statuses: the member has not voted, and others have not taken every vote needed.

    Others take one by voting, or by having the citation assigned or reserved. A citation that is in the
    member's own queue is served from there, so it is not open to them again.
    """

    output_field = BooleanField()

    def __init__(self, stage: Stage, member_id: int, votes_needed: int, now: datetime) -> None:
        super().__init__("pk", "votes", member_id, votes_needed, now)
        self.stage = stage

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **extra: Any) -> tuple[str, tuple]:
        compiled = map(compiler.compile, self.source_expressions)
        parts = dict(zip(["id", "votes", "member", "needed", "now"], compiled, strict=True))
        for name, kinds in (("queued", QUEUED), ("filling", FILLING_A_VOTE)):
            parts[name] = ", ".join(f"'{kind}'" for kind in kinds), []
        parts["decisions"] = self.stage.decisions._meta.db_table, []
        parts["assignments"] = self.stage.assignments._meta.db_table, []
        values = [value for name in re.findall(r"{(\w+)}", _SQL) for value in parts[name][1]]
        return _SQL.format_map({name: sql for name, (sql, _) in parts.items()}), tuple(values)


def open_to_arguments(stage: Stage, member: Membership) -> tuple[int, int, datetime]:
    """Those of `OpenTo` after the stage, as the plain values that a prepared query takes."""
    return member.pk, stage.votes_needed(member.project), timezone.now()
