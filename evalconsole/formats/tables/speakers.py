"""Tells the user from the agent in a table with a row for each speaker."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

from evalconsole.formats.parsing.tables.table import plain

Side = Literal["user", "agent", "neither"]

_NAMES: dict[Side, str] = {
    "user": "user enduser customer human caller client guest visitor member patient me you u usr q question inbound "
    "incoming in prompter tester kunde benutzer nutzer usuario cliente utilisateur utente gebruiker klant "
    "пользователь клиент 用户 客户 ユーザー 사용자",
    "agent": "assistant agent bot chatbot voicebot virtualagent virtualassistant automatedagent aiagent ai model gpt "
    "copilot ivr a answer outbound outgoing out assistent agente asistente assistente бот ассистент 助手 客服 ボット",
    "neither": "system developer tool function toolresult toolcall observation event note",
}
_SIDES = {name: side for side, names in _NAMES.items() for name in names.split()}
_LABEL = re.compile(r"^(\w[\w ]{0,20})[:：]", re.MULTILINE)


def speaker_key(speaker: str) -> str:
    return plain(unicodedata.normalize("NFKC", speaker)) or speaker


def spoken_lines(transcript: str) -> list[tuple[str, str]]:
    """The speakers and texts of `User: Hi`, `Bot: Hello` and so on. None, unless it opens with a known speaker."""
    labels = [label for label in _LABEL.finditer(transcript) if speaker_key(label[1]) in _SIDES]
    if not labels or labels[0].start():
        return []
    ends = [*(label.start() for label in labels[1:]), len(transcript)]
    return [(label[1], transcript[label.end() : end].strip()) for label, end in zip(labels, ends, strict=True)]


def names_both_sides(speakers: Iterable[str]) -> bool:
    """Whether these are plainly a conversation's speakers."""
    keys = {speaker_key(speaker) for speaker in speakers if speaker}
    return keys <= _SIDES.keys() and {"user", "agent"} <= set(sides_of(keys).values())


def sides_of(speakers: Iterable[str], user: str | None = None) -> dict[str, Side]:
    """By `speaker_key`, without those that cannot be told. If `user` is given, unknown speakers are the agent."""
    keys = set(map(speaker_key, speakers))
    sides = {key: _SIDES[key] for key in keys if key in _SIDES}
    if user is not None:
        return {key: "neither" if sides.get(key) == "neither" else "agent" for key in keys} | {
            speaker_key(user): "user"
        }
    unknown, known = keys - sides.keys(), set(sides.values()) - {"neither"}
    if len(unknown) == 1 and len(known) == 1:  # such as a user and the agent's own name
        sides[unknown.pop()] = "agent" if "user" in known else "user"
    elif not unknown and "agent" not in known and "system" in sides:  # as dialogue data sets call the agent
        sides["system"] = "agent"
    return sides
