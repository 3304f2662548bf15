"""Images that files hold as text."""

import base64
import re

_SIGNATURES = {
    "image/png": rb"\x89PNG",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/webp": rb"RIFF....WEBP",
    "image/heic": rb"....ftyp",
    "image/heif": rb"....ftyp",
}
MIME_TYPES = tuple(_SIGNATURES)


def image_bytes(text: str) -> bytes:
    """Decode base64, also when it is wrapped, unpadded, URL-safe or a `data:` address. Raises `ValueError`."""
    letters = "".join(re.sub(r"^data:[^,]*;base64,", "", text.strip()).split()).rstrip("=")
    if not letters:
        raise ValueError("no data")
    return base64.b64decode(letters + "=" * (-len(letters) % 4), altchars=b"-_", validate=True)


def looks_like(mime_type: str, data: bytes) -> bool:
    return re.match(_SIGNATURES[mime_type], data, re.DOTALL) is not None
