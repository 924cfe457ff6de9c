from screening.models.projects import Project
from screening.pdfs.fit import Candidate
from screening.pdfs.matching import Matcher


def matcher_of(project: Project) -> Matcher:
    """For workers: reading a large project's titles takes a while."""
    rows = project.citations.in_pool().values_list("pk", *Candidate._fields[1:])
    return Matcher(map(Candidate._make, rows.iterator()))
