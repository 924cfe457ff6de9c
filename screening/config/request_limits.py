"""What to tell someone whose request is larger than Django takes."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string


def past_the_limit(error: Exception) -> str:
    """Empty for any other error."""
    limits: dict[type[Exception], str] = {
        RequestDataTooBig: f"{settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20:g} MB of text, apart from files",
        TooManyFieldsSent: f"{settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields",
        TooManyFilesSent: f"{settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files",
    }
    limit = limits.get(type(error))
    return f"A request can hold at most {limit}. Nothing was saved." if limit else ""


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return HttpResponse(render_to_string("400.html", {"cause": past_the_limit(exception)}), status=400)
