"""What the API's views share."""

import json
import logging
from collections.abc import Sequence
from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import InterfaceError, OperationalError
from rest_framework import exceptions, pagination, parsers, serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from screening import access
from screening.config.request_limits import past_the_limit
from screening.errors import Refused, Unavailable
from screening.models.citations import Citation
from screening.models.projects import Membership, Role
from screening.stages import ABSTRACTS, FULL_TEXTS

logger = logging.getLogger(__name__)


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refused):
        return Response({"detail": str(error)}, status=503 if isinstance(error, Unavailable) else 400)
    if isinstance(error, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return Response({"detail": past_the_limit(error)}, status=400)
    if isinstance(error, OperationalError | InterfaceError):
        logger.error("The database failed: %s", error, exc_info=error)
        cause = "The database cannot be reached, or its disk is full. Nothing was saved; try again."
        return Response({"detail": cause}, status=503)
    return views.exception_handler(error, context)


def _checked(received: serializers.BaseSerializer) -> dict[str, Any]:
    received.is_valid(raise_exception=True)
    return dict(received.validated_data)


class JSONParser(parsers.JSONParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            sent = super().parse(*args, **kwargs)
            json.dumps(sent, ensure_ascii=False).encode()
        except RecursionError:
            raise exceptions.ParseError("The JSON is nested too deeply.") from None
        except UnicodeEncodeError:  # no database could store it, and no error message quote it
            raise exceptions.ParseError(
                "The JSON holds half of a surrogate pair, which is not text."
            ) from None
        return sent


class Pagination(pagination.PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000


class View(views.APIView):
    parser_classes: Sequence[type[parsers.BaseParser]] = [
        JSONParser,
        parsers.FormParser,
        parsers.MultiPartParser,
    ]
    pagination_class = Pagination  # tells the schema that lists come in pages

    def validated(self, serializer: type[serializers.BaseSerializer], **options: Any) -> dict[str, Any]:
        return _checked(serializer(data=self.request.data, **options))

    def validated_query(self, serializer: type[serializers.BaseSerializer], **options: Any) -> dict[str, Any]:
        return _checked(serializer(data=self.request.query_params, **options))

    def page(self, items: Any, serializer: type[serializers.BaseSerializer], **context: Any) -> Response:
        paginator = Pagination()
        page: list | None = paginator.paginate_queryset(items, self.request)
        return paginator.get_paginated_response(serializer(page, many=True, context=context).data)


class ProjectView(View):
    """A route under projects/ID/. Its handlers get `self.member` in place of the project's id."""

    role_to_read = Role.REVIEWER
    role_to_write = Role.LEAD
    member: Membership

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        self.project_id = kwargs.pop("project_id")
        return super().dispatch(request, *args, **kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        role = self.role_to_read if request.method in ("GET", "HEAD", "OPTIONS") else self.role_to_write
        self.member = access.membership(request.user, self.project_id, role)


class StageView(ProjectView):
    """A route that both stages have. The second stage's adds `OfFullTexts`."""

    stage = ABSTRACTS

    def citation(self, citation_id: int) -> Citation:
        return access.in_stage(self.stage, self.member, citation_id)


class OfFullTexts(StageView):
    stage = FULL_TEXTS

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        if "full_text_id" in kwargs:
            kwargs["citation_id"] = kwargs.pop("full_text_id")
        return super().dispatch(request, *args, **kwargs)


class LeadView(ProjectView):
    role_to_read = Role.LEAD
