from django.db import models

from screening.models.citations import Citation
from screening.models.projects import Project


class FromText(models.Model):
    """What a background job works out from one citation's text.

    The database does not tie it to the citation, so that imports pay nothing for it.
    """

    derived = True

    citation = models.OneToOneField(
        Citation, models.DO_NOTHING, primary_key=True, related_name="+", db_constraint=False
    )
    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    edited_in = models.PositiveIntegerField(help_text="The citation's, when its text was read.")

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["project", "citation", "edited_in"], name="%(class)s_by_project")]

    @classmethod
    def compare(cls, project: Project) -> tuple[list[int], list[int]]:
        """The pool's citations whose row is missing or out of date, and the rows of those that have left."""
        stored = dict(cls._default_manager.filter(project=project).values_list("pk", "edited_in"))
        pool = project.citations.in_pool().values_list("pk", "edited_in")
        outdated = [pk for pk, edited_in in pool.iterator() if stored.pop(pk, None) != edited_in]
        return sorted(outdated), sorted(stored)
