"""gs:// paths, against an emulator on loopback, for which the client looks for no credentials."""

import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from apps.accounts.services import first_admin
from apps.exchange.cloud_storage import fetch
from apps.exchange.files import read_files
from evalconsole.engine.common import limits
from evalconsole.formats.problems import UnreadableError
from tests.api.calling import Api
from tests.support.agents.library import GOLDENS, echo_goldens

OBJECTS = {"qa/library.csv": GOLDENS, "qa/more/echo.csv": echo_goldens(2), "qa-old/echo.csv": echo_goldens(9)}


class Emulator(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        name, query = unquote(address.path.partition("/o/")[2]), parse_qs(address.query)
        described = {key: {"name": key, "size": str(len(text))} for key, text in OBJECTS.items()}
        listed = {"items": [one for key, one in described.items() if key.startswith(query.get("prefix", [""])[0])]}
        body = OBJECTS[name] if "alt" in query else json.dumps(described.get(name, {}) if name else listed)
        self.send_response(404 if name and name not in OBJECTS else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body.encode())


@pytest.fixture(autouse=True)
def _emulator(monkeypatch, settings):
    with ThreadingHTTPServer(("127.0.0.1", 0), Emulator) as server:
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        monkeypatch.setenv("STORAGE_EMULATOR_HOST", f"http://127.0.0.1:{server.server_port}")
        settings.OUTBOUND_HOSTS = ["127.0.0.1"]
        yield
        server.shutdown()


@pytest.mark.parametrize(("path", "count"), [("qa/library.csv", 3), ("qa", 5), ("qa/more/", 2)])
def test_a_file_or_a_folder_is_read(path, count):
    assert len(read_files([fetch(f"gs://tests/{path}", first_admin())]).cases) == count


def test_a_wrong_path_and_a_large_file_are_refused(monkeypatch):
    with pytest.raises(UnreadableError, match="no file or folder"):
        fetch("gs://tests/nothing", first_admin())
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 10)
    with pytest.raises(UnreadableError, match=r"library\.csv: The file is larger"):
        fetch("gs://tests/qa/library.csv", first_admin())


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "google.cloud.storage.exceptions", None)
    with pytest.raises(UnreadableError, match=r"evalconsole\[gcs\]"):
        fetch("gs://tests/qa", first_admin())


def test_the_api_previews_and_imports_a_path(admin, agent):
    api, imports = Api(admin), f"agents/{agent.pk}/imports/"
    preview = api.upload(f"{imports}preview/", cloud_path="gs://tests/qa")
    assert (len(preview["cases"]), preview["conflicts"], agent.cases.count()) == (5, [], 0)
    assert "reserve" in preview["undeclared"]["tool"]
    assert api.upload(imports, cloud_path="gs://tests/qa/library.csv")["created"] == 3
    assert len(api.upload(f"{imports}preview/", cloud_path="gs://tests/qa")["conflicts"]) == 3
    assert "no file or folder" in api.upload(imports, 422, cloud_path="gs://tests/nothing")["message"]
    assert "either files or a cloud_path" in api.upload(imports, 400)["message"]
