"""A project as a table, one row a citation."""

from collections.abc import Iterator

from screening import access
from screening.models.citations import Citation
from screening.models.decisions import Decision
from screening.models.projects import Membership
from screening.rules.chunks import chunks

FIELDS = ["source_id", "title", "abstract", "authors", "keywords", "journal", "year", "doi", "pmid"]


def table(member: Membership) -> tuple[list[str], Iterator[list[object]]]:
    """The columns and rows. A member who is blind to the others gets only their own decisions."""
    sees_others = access.sees_others(member)
    people = list(member.project.members.select_related("user").order_by("pk")) if sees_others else [member]
    columns = [*FIELDS, *["decision"] * sees_others, *(f"decision: {person.user.email}" for person in people)]

    def rows() -> Iterator[list[object]]:
        for ids in chunks(sorted(member.project.citations.in_pool().values_list("pk", flat=True))):
            votes = Decision.objects.votes().filter(citation__in=ids)
            labels = {(vote.citation_id, vote.member_id): vote.label for vote in votes}
            for citation in Citation.objects.filter(pk__in=ids).order_by("pk"):
                yield [
                    *(getattr(citation, name) for name in FIELDS),
                    *[citation.status] * sees_others,
                    *(labels.get((citation.pk, person.pk), "") for person in people),
                ]

    return columns, rows()
