"""A simulator tab and the History page's forms, for tests in this process."""

import html
import json
import re

import zstandard
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse

from apps.conversations.services import redaction_of
from evalconsole.engine.common.compression import decompress
from tests.apps.factories import HTMX

PNG = b"\x89PNG\r\n\x1a\n a picture"


class Tab:
    """Keeps what the page keeps between turns."""

    def __init__(self, client, address):
        self.client = client
        address, _, masks = address.partition("#masks=")
        self._read(client.get(address))
        self.masks = masks

    def _read(self, response):
        self.page = response.content.decode()
        self.address = self._find('data-address="(.*?)"')
        self.turns_seen = self._find('name="turns_seen" value="(.*?)"')
        self.masks = self._find('name="masks" value="(.*?)"')

    def _find(self, pattern):
        return html.unescape(re.search(pattern, self.page, re.DOTALL)[1])

    def send(self, text="", variables=(), **fields):
        """`variables` are (name, type, text). Returns the cause if the turn failed."""
        data = {"text": text, "turns_seen": self.turns_seen, "masks": self.masks, **fields}
        for index, part in enumerate(["name", "type", "value", "shown"]):
            data[f"variable_{part}"] = [(*row, "")[index] for row in variables]
        self._read(self.client.post(self.address, data, headers=HTMX))
        return self._find('<p id="failure">(.*?)</p>')


def new_tab(client, agent, query=""):
    return Tab(client, reverse("simulator", args=[agent.pk]) + query)


def picture(content=PNG):
    return SimpleUploadedFile("picture.png", content)


def upload(client, agent, *lines):
    file = SimpleUploadedFile("log.jsonl", "\n".join(map(json.dumps, lines)).encode())
    return client.post(reverse("conversations-upload", args=[agent.pk]), {"file": file}, follow=True)


def exchange(said, answered="Noted."):
    return [{"type": "user", "text": said}, {"type": "message", "text": answered}]


def set_redaction(client, agent, **fields):
    data = {"enabled": True, "region": "US", "revision": redaction_of(agent).revision, **fields}
    return client.post(reverse("redaction", args=[agent.pk]), {"chats": "on"} | data, follow=True)


def save_golden(client, agent, **fields):
    address = reverse("conversation-golden", args=[agent.pk, agent.conversations.first().pk])
    return client.post(address, {"name": "Saved", **fields})


def _readable(value):
    is_compressed = isinstance(value, bytes) and value.startswith(zstandard.FRAME_HEADER)
    return decompress(value).decode() if is_compressed else value


def whole_database():
    with connection.cursor() as cursor:
        dump = []
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            dump += (repr(list(map(_readable, row))) for row in cursor.fetchall())
    return "\n".join(dump)
