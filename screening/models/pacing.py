from django.db import models


class Pace(models.Model):
    """When an outside service may next be asked, by any of this install's processes."""

    local = True

    service = models.CharField(max_length=300, primary_key=True)
    next_request_at = models.FloatField(default=0, help_text="In seconds since 1970.")

    def __str__(self) -> str:
        return f"pace of {self.service}"
