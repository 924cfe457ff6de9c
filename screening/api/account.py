from typing import cast

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.api.base import View
from screening.models.accounts import User


class AccountSerializer(serializers.ModelSerializer):
    class Meta:
        model = User
        fields = ["email", "name", "wants_digest"]
        read_only_fields = ["email", "name"]


class Account(View):
    @extend_schema(summary="Your own account", responses=AccountSerializer)
    def get(self, request: Request) -> Response:
        return Response(AccountSerializer(request.user).data)

    @extend_schema(
        summary="Turn your daily e-mail on or off", request=AccountSerializer, responses=AccountSerializer
    )
    def patch(self, request: Request) -> Response:
        own = User.objects.filter(pk=cast(User, request.user).pk)
        own.update(**self.validated(AccountSerializer, partial=True))
        return Response(AccountSerializer(own.get()).data)


urlpatterns = [path("account/", Account.as_view(), name="account")]
