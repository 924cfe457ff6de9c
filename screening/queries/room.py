"""The one test of whether a citation has room for a member's vote."""

from typing import Any

from django.db.models import BooleanField, Func
from django.utils import timezone

from screening.models.assignments import QUEUED, SEATED
from screening.models.projects import Membership

_SQL = """(
    NOT EXISTS (
        SELECT 1 FROM screening_decision vote
        WHERE vote.citation_id = {id} AND vote.member_id = %s AND vote.kind = 'vote' AND vote."current"
    )
    AND {votes} + (
        SELECT COALESCE(SUM(CASE
            WHEN held.member_id = %s THEN CASE WHEN held.kind IN ({queued}) THEN %s ELSE 0 END
            WHEN held.kind IN ({seated}) THEN 1
            ELSE 0
        END), 0)
        FROM screening_assignment held
        WHERE held.citation_id = {id} AND (held.expires_at IS NULL OR held.expires_at > %s)
    ) < %s
)"""


class HasRoomFor(Func):
    """A filter on citations: the member has not voted, and votes and others' holds leave a seat free.

    A citation in the member's own queue has no room for a second vote of theirs. This is SQL because
    every request for a citation runs it under the project's lock, and building the same subqueries
    with the ORM took longer than the rest of that request's queries together.
    """

    output_field = BooleanField()

    def __init__(self, member: Membership) -> None:
        super().__init__("pk", "votes")
        self.member, self.required = member.pk, member.project.reviewers_per_citation

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **extra: Any) -> tuple[str, tuple]:
        pk, votes = (compiler.compile(column)[0] for column in self.source_expressions)
        queued, seated = (", ".join(f"'{kind}'" for kind in kinds) for kinds in (QUEUED, SEATED))
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        sql = _SQL.format(id=pk, votes=votes, queued=queued, seated=seated)
        return sql, (self.member, self.member, self.required, now, self.required)
