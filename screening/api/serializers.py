"""Kinds of request that several routes take."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers


class WholeSerializer(serializers.Serializer):
    # For a PATCH that needs its fields. drf-spectacular sets `partial` on any, and then calls them optional.
    partial = property(lambda self: False, lambda self, value: None)


class StrictSerializer(serializers.Serializer):
    # For a request that would act on more citations than were meant if a stray field were passed over.

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := data.keys() - self.fields.keys()):
            raise serializers.ValidationError(
                {name: ["This is not taken here, so nothing was changed."] for name in sorted(unknown)}
            )
        return super().to_internal_value(data)
