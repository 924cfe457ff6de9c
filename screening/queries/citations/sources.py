from screening import access
from screening.models.imports import ImportState
from screening.models.projects import Membership


def source_names(member: Membership, *, undone: bool = False) -> dict[int, str]:
    """What to call each import that stands, by its id: its source database, or else its file.

    A blind member gets a number in place of the file's name, which may be "excluded.csv".
    """
    imports = (
        member.project.imports.order_by("pk")
        .select_related("search")
        .only("project", "state", "file_name", "search__kind", "search__source")
    )
    return {
        each.pk: each.source or (each.file_name if access.sees_others(member) else f"Import {number}")
        for number, each in enumerate(imports, 1)
        if undone or each.state == ImportState.DONE
    }
