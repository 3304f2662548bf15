"""A file or a folder at a gs:// path, through the optional extra `gcs`."""

import io
import os
import zipfile
from contextlib import closing
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from apps.accounts.models import User
from apps.exchange.files import File, size_problems
from evalconsole.engine.http.addresses import is_allowed
from evalconsole.formats.parsing.archive import Budget, is_litter
from evalconsole.formats.problems import Problem, UnreadableError

SCHEME = "gs://"
_SECONDS = 30
_CALL: dict[str, Any] = {"timeout": _SECONDS, "retry": None}


def fetch(address: str, user: User) -> File:
    """A folder comes as a ZIP. Sizes are checked before anything is downloaded. Raises `UnreadableError`."""

    def refused(message: str) -> UnreadableError:
        return UnreadableError(Problem(message, address))

    bucket, _, path = address.removeprefix(SCHEME).partition("/")
    if not address.startswith(SCHEME) or not bucket.isascii() or not (bucket[:1].isalnum() and bucket[-1].isalnum()):
        raise refused("This is not a Cloud Storage path. Write it as gs://bucket/file or gs://bucket/folder/.")
    try:
        from google.api_core.exceptions import Forbidden, GoogleAPIError, NotFound, Unauthorized
        from google.auth.exceptions import GoogleAuthError
        from google.cloud.storage.exceptions import DataCorruption  # type: ignore[import-untyped]
    except ImportError:
        raise refused("Reading from Cloud Storage needs an extra: pip install 'evalconsole[gcs]'.") from None
    emulator = os.environ.get("STORAGE_EMULATOR_HOST")
    host = urlsplit(emulator or "https://storage.googleapis.com").hostname or ""
    if not is_allowed(host, settings.OUTBOUND_HOSTS):
        raise refused(f"The console may not call {host}. Its operator can add it to EVALCONSOLE_OUTBOUND_HOSTS.")
    try:
        with closing(_client(anonymous=bool(emulator) or not user.may_use_server_credentials)) as client:
            return address, _download(client.bucket(bucket), path, address)
    except NotFound:
        raise refused("There is no such bucket or file. Check the path.") from None
    except (Forbidden, Unauthorized, GoogleAuthError):
        way_out = "Give the console's Google credentials (GOOGLE_APPLICATION_CREDENTIALS) the right to read it."
        if not user.may_use_server_credentials:
            way_out = "You can import only public files, unless an admin allows you its credentials under People."
        raise refused(f"The console has no access to this. {way_out}") from None
    except (GoogleAPIError, DataCorruption, OSError) as error:
        raise refused(f"Cloud Storage could not be read ({type(error).__name__}). Try again.") from None


def _client(*, anonymous: bool) -> Any:
    from google.auth.exceptions import DefaultCredentialsError
    from google.cloud.storage import Client  # type: ignore[import-untyped]

    try:
        return Client.create_anonymous_client() if anonymous else Client(project=None)
    except DefaultCredentialsError:
        return Client.create_anonymous_client()  # enough for a public bucket


def _download(bucket: Any, path: str, address: str) -> bytes:
    if path and not path.endswith("/") and (blob := bucket.get_blob(path, **_CALL)):
        return _content(blob, address)
    prefix = f"{path.removesuffix('/')}/" if path else ""
    budget, blobs = Budget(address), []
    for blob in bucket.list_blobs(prefix=prefix, **_CALL):
        budget.spend(1, blob.size)
        if not blob.name.endswith("/") and not is_litter(PurePosixPath(blob.name.removeprefix(prefix))):
            blobs.append(blob)
    if not blobs:
        raise UnreadableError(Problem("There is no file or folder at this path.", address))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for blob in blobs:
            archive.writestr(blob.name.removeprefix(prefix), _content(blob, f"{SCHEME}{bucket.name}/{blob.name}"))
    return file.getvalue()


def _content(blob: Any, address: str) -> bytes:
    if problems := size_problems([(address, blob.size)]):
        raise UnreadableError(*problems)
    # Raw, or an object that is stored compressed would be unpacked without any limit.
    content: bytes = blob.download_as_bytes(raw_download=True, **_CALL)
    return content
