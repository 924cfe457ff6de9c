"""Figures to download."""

from django.http import HttpResponse
from rest_framework.request import Request

from screening.api.base import ProjectView
from screening.models.projects import Role
from screening.rules.figures.png import to_png
from screening.rules.figures.shapes import Drawing
from screening.rules.figures.svg import to_svg

MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png"}


class FigureView(ProjectView):
    role_to_read = Role.LEAD

    def perform_content_negotiation(self, request: Request, force: bool = False) -> tuple:
        # Only errors are JSON here, so a client that accepts images alone is not turned away.
        return super().perform_content_negotiation(request, force=True)


def figure_file(drawing: Drawing, name: str, file_type: str) -> HttpResponse:
    return HttpResponse(
        to_png(drawing) if file_type == "png" else to_svg(drawing),
        content_type=MEDIA_TYPES[file_type],
        headers={"Content-Disposition": f'attachment; filename="{name}.{file_type}"'},
    )
