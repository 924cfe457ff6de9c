"""The studies that the search must find."""

from screening import access
from screening.actions import events, jobs
from screening.actions.citations import bulk_changes
from screening.actions.locking import locked
from screening.actions.lookups import adding, running
from screening.errors import Refused
from screening.formats.tables.columns import simplified
from screening.models.bulk import BulkChange, BulkKind
from screening.models.lookups import KEY_PAPERS, KeyPaper, Lookup, LookupKind
from screening.models.projects import Membership
from screening.queries.lookups.key_papers import missed_identifiers, to_look_up, to_vote_on
from screening.rules import identifiers

MAX_KEY_PAPERS = 200
MAX_LENGTH = 2000


def add(lead: Membership, text: str) -> list[str]:
    """One on each line. A repeat is passed over. Returns a sentence for each bad line."""
    access.require_lead(lead)
    papers, problems = [], []
    for line in identifiers.lines_of(text):
        listed, wrong = identifiers.in_list(line)
        cited = identifiers.in_reference(line)
        if len(listed) > 1 and not wrong and not all(cited):
            papers += [KeyPaper(text=str(each), **each._asdict()) for each in listed]
        elif len(line) > MAX_LENGTH:
            problems.append(f"“{line[:60]}…” is too long for one paper. Give each paper a line of its own.")
        elif any(cited) or (identifiers.possible_titles(line) and (" " in line or not line.isascii())):
            papers.append(KeyPaper(text=line, **cited._asdict()))
        else:
            problems.append(f"“{line[:120]}” is not a DOI, a PMID or a title.")
    if not papers:
        raise Refused(" ".join([*problems[:3], "Give at least one paper."]))
    with locked(lead.project) as project:
        stored = list(project.key_papers.all())
        seen, new = {key for paper in stored for key in _keys(paper)}, []
        for paper in papers:
            if not seen & _keys(paper):
                seen |= _keys(paper)
                paper.project = project
                new.append(paper)
        if len(stored) + len(new) > MAX_KEY_PAPERS:
            raise Refused(f"A project can have at most {MAX_KEY_PAPERS} key papers.")
        for paper in KeyPaper.objects.bulk_create(new):
            events.record(project, lead.user, "key paper listed", paper=paper.text)
        jobs.request(jobs.RANK, project.pk)
    return problems


def remove(lead: Membership, paper: KeyPaper) -> None:
    """Safe to repeat. Any vote on its citation stays."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        if project.key_papers.filter(pk=paper.pk).delete()[0]:
            events.record(project, lead.user, "key paper removed", paper=str(paper))
            jobs.request(jobs.RANK, project.pk)


def look_up(lead: Membership) -> Lookup:
    """Fetch the title and the other identifier of each, to find it in records that lack the one given."""
    access.require_lead(lead)
    if not (papers := list(to_look_up(lead.project).values_list("pk", "doi", "pmid"))):
        raise Refused("No key paper has a DOI or PMID that is still to be looked up.")
    return running.start(lead, LookupKind.KEY_PAPERS, papers)


def start_ranking(lead: Membership) -> BulkChange:
    """The lead's hand-picked votes of relevant, which no stopping rule takes for finds of the ranking."""
    if not (ids := to_vote_on(lead)):
        raise Refused("Every key paper that was found has your vote already, or is settled.")
    return bulk_changes.apply(lead, {"id": ids}, BulkKind.DECIDE, label="relevant")


def add_missed(lead: Membership) -> Lookup:
    if not (missed := missed_identifiers(lead)):
        raise Refused("No missed key paper has a DOI or PMID to fetch it by.")
    return adding.add_identifiers(lead, "\n".join(missed), source=KEY_PAPERS)


def _keys(paper: KeyPaper) -> set[str]:
    return {paper.doi.lower(), paper.pmid, simplified(paper.text), simplified(paper.title)} - {""}
