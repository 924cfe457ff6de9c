"""Sending a PDF, which may have come from anywhere."""

import io
import re

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response

from screening import storage
from screening.models.full_texts import FullTextFile

PDF = "application/pdf"
MAX_RANGE_BYTES = 8 * storage.CHUNK_BYTES  # for a longer one the whole file is sent, as HTTP allows


def pdf_response(request: HttpRequest, file: FullTextFile) -> HttpResponseBase:
    etag = f'"{file.digest}"'
    response = get_conditional_response(request, etag) or _content(request, file, etag)
    response["ETag"] = etag
    # No copy stays in a browser's cache for whoever uses that computer next.
    response["Cache-Control"] = "private, no-store, no-transform"
    response["Content-Security-Policy"] = "sandbox; default-src 'none'; frame-ancestors 'none'"
    return response


def _content(request: HttpRequest, file: FullTextFile, etag: str) -> HttpResponseBase:
    try:
        content = storage.open(file.project_id, file.digest)
    except FileNotFoundError:
        raise Http404("This PDF is missing from the server's storage. Add it again.") from None
    # Remote storage gives whole files, so each part would cost as much as all of it.
    in_parts = storage.is_local()
    response: HttpResponseBase
    if in_parts and request.headers.get("If-Range", etag) == etag and (part := _range(request, file.size)):
        with content:
            content.seek(part.start, io.SEEK_SET)
            response = HttpResponse(content.read(len(part)), PDF, status=206)
        response["Content-Range"] = f"bytes {part.start}-{part.stop - 1}/{file.size}"
    else:
        response = FileResponse(content, content_type=PDF, as_attachment=True, filename=_safe_name(file.name))
    response["Accept-Ranges"] = "bytes" if in_parts else "none"
    return response


def _range(request: HttpRequest, size: int) -> range | None:
    if not (asked := re.fullmatch(r"bytes=([0-9]{1,18})-([0-9]{0,18})", request.headers.get("Range", ""))):
        return None
    part = range(int(asked[1]), min(int(asked[2] or size) + 1, size))
    return part if len(part) <= MAX_RANGE_BYTES else None


def _safe_name(name: str) -> str:
    """Whatever it was called, it is saved as a PDF."""
    stem = re.sub(r"[^\w .,()+-]", "_", re.sub(r"(?i)\.pdf$", "", name)).strip(" .")
    return f"{stem[:100] or 'article'}.pdf"
