from typing import Any

from rest_framework import serializers


class IdField(serializers.IntegerField):
    """An id in a request. The databases raise an error on one that does not fit in 64 bits."""

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=2**63 - 1, **options)
