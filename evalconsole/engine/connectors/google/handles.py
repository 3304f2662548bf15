"""The handle of a conversation. Google starts a session that it does not know afresh, and says nothing of it."""

import re
import time
from hashlib import sha256
from uuid import uuid4

from evalconsole.engine.connectors import remote
from evalconsole.engine.schema.connectors.google import GoogleConfig

IDLE_SECONDS = 86_400  # the longest that Dialogflow keeps a session


def session_id(config: GoogleConfig, handle: str | None) -> str:
    if handle is None:
        return f"eval{uuid4().hex}"  # Dialogflow takes 36 characters
    parts = re.fullmatch(r"(eval[0-9a-f]+) (\w+) (\d+)", handle)
    if not parts or parts[2] != _whose(config) or time.time() - int(parts[3]) > IDLE_SECONDS:
        raise remote.lost_conversation()
    return parts[1]


def handle_of(config: GoogleConfig, session: str) -> str:
    return f"{session} {_whose(config)} {int(time.time())}"


def _whose(config: GoogleConfig) -> str:
    return sha256((config.part or config.resource).encode()).hexdigest()[:8]
