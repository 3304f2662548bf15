"""Byte ranges, without which a browser's player cannot seek. Django's `FileResponse` has none."""

import io
import re
from collections.abc import Iterator
from typing import IO

from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse

_ONE_RANGE = re.compile(r"bytes=(?:(\d{1,18})-(\d{0,18})|-(\d{1,18}))")  # any other header may be ignored
_CHUNK = 256 * 1024


def ranged_response(request: HttpRequest, file: IO[bytes], content_type: str) -> HttpResponseBase:
    """Closes the file."""
    size = file.seek(0, io.SEEK_END)
    start, end = 0, size
    headers = {"Accept-Ranges": "bytes", "Cache-Control": "private, no-cache"}
    if asked := _ONE_RANGE.fullmatch(request.headers.get("Range", "")):
        start = max(size - int(asked[3]), 0) if asked[3] else int(asked[1])
        end = min(int(asked[2]) + 1, size) if asked[2] else size
        if start >= end:
            file.close()
            return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})
        headers["Content-Range"] = f"bytes {start}-{end - 1}/{size}"
    headers["Content-Length"] = str(end - start)
    return StreamingHttpResponse(_chunks(file, start, end), content_type, 206 if asked else 200, headers=headers)


def _chunks(file: IO[bytes], start: int, end: int) -> Iterator[bytes]:
    with file:
        file.seek(start)
        for at in range(start, end, _CHUNK):
            yield file.read(min(_CHUNK, end - at))
