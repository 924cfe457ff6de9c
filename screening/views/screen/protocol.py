import zlib

from screening.models.projects import ExclusionReason, Project


def protocol_version(project: Project, reasons: list[ExclusionReason] | None = None) -> str:
    """Changes whenever the page would show another question, other criteria or other reasons."""
    listed = project.reasons.filter(retired=False) if reasons is None else reasons
    texts = project.description, project.inclusion_criteria, project.exclusion_criteria
    return str(zlib.crc32(repr([texts, [(reason.pk, reason.text) for reason in listed]]).encode()))
