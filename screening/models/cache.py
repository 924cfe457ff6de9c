from django.db import models


class CacheEntry(models.Model):
    """The table of Django's database cache, in which every web process counts attempts to sign in."""

    local = True

    cache_key = models.CharField(max_length=255, primary_key=True)
    value = models.TextField()
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.cache_key
