from typing import Any

from rest_framework import serializers

MAX_ID = 2**63 - 1  # the databases raise an error on a larger one


class IdField(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=MAX_ID, **options)
