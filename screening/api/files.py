"""Routes that answer with a file."""

from django.http import HttpResponse
from rest_framework.request import Request

from screening.api.base import ProjectView
from screening.rules.figures.png import to_png
from screening.rules.figures.shapes import Drawing
from screening.rules.figures.svg import to_svg

FIGURE_TYPES = {"svg": "image/svg+xml", "png": "image/png"}


class FileView(ProjectView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> tuple:
        # Only errors are JSON here, so a client that accepts the file's type alone is not turned away.
        return super().perform_content_negotiation(request, force=True)


def attachment(content: bytes | str, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(content, content_type=content_type, headers=headers)


def figure_file(drawing: Drawing, name: str, file_type: str) -> HttpResponse:
    content = to_png(drawing) if file_type == "png" else to_svg(drawing)
    return attachment(content, f"{name}.{file_type}", FIGURE_TYPES[file_type])
