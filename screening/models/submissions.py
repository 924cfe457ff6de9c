from django.db import models


class Submission(models.Model):
    """One sending of a form, kept so that a double click or a reload does not act again."""

    local = True

    digest = models.CharField(max_length=64, primary_key=True)  # of the request
    response = models.BinaryField(null=True)  # encrypted; null while the request runs
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.digest
