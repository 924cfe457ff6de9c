from screening import access
from screening.models.imports import ImportState
from screening.models.projects import Membership


def source_names(member: Membership, *, undone: bool = False) -> dict[int, str]:
    """What to call each import that stands, by its id: its source database, or else its file.

    A blind member gets a number in place of the file's name, which may be "excluded.csv".
    """
    imports = member.project.imports.order_by("pk").values_list("pk", "state", "source", "file_name")
    return {
        pk: source or (file_name if access.sees_others(member) else f"Import {number}")
        for number, (pk, state, source, file_name) in enumerate(imports, 1)
        if undone or state == ImportState.DONE
    }
