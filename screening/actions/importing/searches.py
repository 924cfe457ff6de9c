"""Keeping the search log: which search each import belongs to, and what is known of that search."""

from screening import access
from screening.actions import events
from screening.actions.locking import locked
from screening.formats.fields import one_line
from screening.models.imports import Import
from screening.models.projects import Membership, Project
from screening.models.searches import MAX_SOURCE_LENGTH, Round, Search


def open_round(project: Project) -> Round:
    """The current round, which the first search makes. Needs the project's lock."""
    return project.rounds.last() or project.rounds.create(number=1)


def place(import_: Import, source: str) -> None:
    """Give a new import its search. Needs the project's lock.

    The same file or query again joins the search that it had in this round, and replaces what it brought.
    """
    round_ = open_round(import_.project)
    same = {"query": import_.query} if import_.query else {"digest": import_.digest}
    earlier = import_.project.imports.filter(search__round=round_, **same) if any(same.values()) else []
    twin = next(iter(earlier), None)
    search = (twin and twin.search) or Search(project=import_.project, round=round_)
    search.source = search.source or label(source, MAX_SOURCE_LENGTH)
    search.save()
    import_.change(search=search)
    for each in earlier:
        if each.search_id == search.pk and each != import_ and not import_.only_new:
            replace(each, import_)


def replace(old: Import, new: Import) -> None:
    """`new` goes to the end of the line, so that it also replaces whatever has replaced `old`."""
    successors = dict(old.project.imports.values_list("pk", "replaced_by"))
    line = [old.pk]
    while (later := successors[line[-1]]) and later not in line:
        line.append(later)
    if new.pk not in line:
        Import.objects.filter(pk=line[-1]).update(replaced_by=new)


def name_source(lead: Membership, import_: Import, source: str) -> None:
    """Name the source of the import's search. What was inherited has only a name of its own."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        import_.refresh_from_db()
        old, new = import_.source, label(source, MAX_SOURCE_LENGTH)
        if import_.search:
            import_.search.source = new
            import_.search.save(update_fields=["source"])
        elif new:
            import_.change(file_name=new)
        if import_.source != old:
            events.record(project, lead.user, "source named", file=import_.file_name, old=old, new=new)


def label(text: str, longest: int) -> str:
    return "".join(filter(str.isprintable, one_line(text)))[:longest]
