"""The one test of whether a citation has room for a member's vote."""

import re
from datetime import datetime
from typing import Any

from django.db.models import BooleanField, Func

from screening.models.assignments import FILLING_A_VOTE, QUEUED

_SQL = """(
    NOT EXISTS (
        SELECT 1 FROM screening_decision vote
        WHERE vote.citation_id = {id} AND vote.member_id = {member} AND vote.kind = 'vote' AND vote."current"
    )
    AND {votes} + (
        SELECT COALESCE(SUM(CASE
            WHEN held.member_id = {member} THEN CASE WHEN held.kind IN ({queued}) THEN {required} ELSE 0 END
            WHEN held.kind IN ({seated}) THEN 1
            ELSE 0
        END), 0)
        FROM screening_assignment held
        WHERE held.citation_id = {id} AND (held.expires_at IS NULL OR held.expires_at > {now})
    ) < {required}
)"""


class HasRoomFor(Func):
    """A filter on citations: the member has not voted, and votes and others' holds leave a seat free.

    A citation in the member's own queue has no room for a second vote of theirs.
    """

    output_field = BooleanField()

    def __init__(self, member_id: int, required: int, now: datetime) -> None:
        super().__init__("pk", "votes", member_id, required, now)

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **extra: Any) -> tuple[str, tuple]:
        compiled = map(compiler.compile, self.source_expressions)
        parts = dict(zip(["id", "votes", "member", "required", "now"], compiled, strict=True))
        for name, kinds in (("queued", QUEUED), ("seated", FILLING_A_VOTE)):
            parts[name] = ", ".join(f"'{kind}'" for kind in kinds), []
        values = [value for name in re.findall(r"{(\w+)}", _SQL) for value in parts[name][1]]
        return _SQL.format_map({name: sql for name, (sql, _) in parts.items()}), tuple(values)
