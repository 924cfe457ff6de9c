from screening.actions import jobs
from screening.models.projects import Project


def changed(project: Project) -> int:
    """Call after citations join or leave the pool, or their text changes. Needs the project's lock.

    Returns the new pool version, which a citation whose text changed must keep in `edited_in`.
    """
    project.citation_count = project.citations.in_pool().count()
    project.pool_version += 1
    project.save(update_fields=["citation_count", "pool_version"])
    jobs.request(jobs.FEATURES, project.pk)
    return project.pool_version
