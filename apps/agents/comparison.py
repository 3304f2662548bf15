"""An agent in words, part by part, and two of them side by side. Secrets are compared but never shown."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from django.utils.html import escape
from django.utils.safestring import SafeString
from pydantic import SecretStr

from apps.agents.connector_forms import CONNECTOR_FORMS
from apps.agents.credentials import secrets_in
from apps.agents.editing.fields import TYPES
from apps.agents.editing.parameters import parameters_in_words
from apps.agents.editing.rules import MATCHES
from apps.agents.editing.tools import ACTIONS, COMPARISONS
from apps.core.web.differences import marked_words
from apps.core.web.typed_values import text_from_value
from evalconsole.engine.common.base import MASK, Json, Model
from evalconsole.engine.common.values import show
from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.agents import AgentSpec, CannedAction, Fake, Tool
from evalconsole.engine.schema.matchers import parse_matcher

MOST_LINES = 4000  # comparing is quadratic; longer texts are shown as one block
MOST_CHARACTERS = 3000  # that are shown of a document

Facts = dict[str, str | SecretStr]
_Parts = dict[tuple[str, str], Facts]  # by kind and name
_KINDS = ("Main agent", "Sub-agent", "Tool", "Variable", "Document", "Rule", "Connection")
_SENTENCE_BREAK = re.compile(r"\n|(?<=[.!?])\s|(?<=。)")


@dataclass(frozen=True)
class Block:
    before: SafeString
    after: SafeString
    differs: bool


@dataclass(frozen=True)
class Section:
    kind: str
    name: str
    change: str  # "added", "removed", "changed" or ""
    facts: list[tuple[str, list[Block]]]

    @property
    def differing(self) -> list[str]:
        return [label for label, blocks in self.facts if any(block.differs for block in blocks)]


def compare(before: AgentSpec, after: AgentSpec) -> list[Section]:
    """The agent's name is left out: it belongs to the agent, and no version brings it back."""
    old, new = _parts(before), _parts(after)
    sections = []
    for key in sorted(old | new, key=lambda key: _KINDS.index(key[0])):
        left, right = old.get(key, {}), new.get(key, {})
        if key[0] == "Document":
            left, right = _document_facts(str(left.get("Text", "")), str(right.get("Text", "")))
        labels = [label for label in left | right if left.get(label, "") != "" or right.get(label, "") != ""]
        facts = [(label, text_blocks(left.get(label, ""), right.get(label, ""))) for label in labels]
        differs = any(block.differs for _, blocks in facts for block in blocks)
        change = "added" if key not in old else "removed" if key not in new else "changed" if differs else ""
        sections.append(Section(*key, change, facts))
    return sections


def text_blocks(before: str | SecretStr, after: str | SecretStr) -> list[Block]:
    if isinstance(before, SecretStr) or isinstance(after, SecretStr):
        old_text, new_text = ("" if one == "" else MASK if one else "(no value)" for one in (before, after))
        if before != after and old_text == new_text:
            new_text += " (another value)"
        return [Block(*marked_words(old_text, new_text), before != after)]
    if before == after:
        return [Block(escape(before), escape(after), False)]
    old, new = (text.split("\n") if text else [] for text in (before, after))
    if len(old) + len(new) > MOST_LINES:
        return [Block(escape(before), escape(after), True)]
    return [
        Block(*marked_words("\n".join(old[start:end]), "\n".join(new[new_start:new_end])), change != "equal")
        for change, start, end, new_start, new_end in SequenceMatcher(a=old, b=new, autojunk=False).get_opcodes()
    ]


def _parts(spec: AgentSpec) -> _Parts:
    parts: _Parts = {
        ("Main agent", ""): {
            "Name": spec.main_agent,
            "Description": spec.description,
            "Time zone": "" if spec.time_zone == "UTC" else spec.time_zone,
            "Instructions": spec.instructions,
            "Global instructions": spec.global_instructions,
            "Tools": "Every tool that no sub-agent has" if spec.main_tools is None else _names(spec.main_tools),
            "Hands over to": "Every sub-agent" if spec.main_handoffs is None else _names(spec.main_handoffs),
        },
        ("Connection", ""): {
            "Kind of agent": CONNECTOR_FORMS[spec.connector.type].label,
            **_settings(spec.connector),
            "Conversations at once": str(spec.concurrency),
            "Time-out": f"{spec.timeout:g} s",
        },
    }
    for sub_agent in spec.sub_agents:
        parts["Sub-agent", sub_agent.name] = {
            "Description": sub_agent.description,
            "Instructions": sub_agent.instructions,
            "Tools": _names(sub_agent.tools),
            "Hands over to": _names(sub_agent.handoffs),
        }
    parts |= {("Tool", tool.name): _tool(tool) for tool in spec.tools}
    for variable in spec.variables:
        parts["Variable", variable.name] = {
            "Type": dict(TYPES)[variable.type],
            "Default": "" if variable.default is None else show(variable.default),
            "Description": variable.description,
        }
    parts |= {("Rule", rule.name): _settings(rule) | {"Name": ""} for rule in spec.rules}
    return parts | {("Document", document.name): {"Text": document.text} for document in spec.documents}


def _document_facts(before: str, after: str) -> tuple[Facts, Facts]:
    """A long document is shown by its beginning or, if it was edited, by the sentences that only one side has."""
    if max(len(before), len(after)) <= MOST_CHARACTERS:
        return {"Text": before}, {"Text": after}

    def facts(label: str, whole: str, shown: str, most: int) -> Facts:
        excerpt = shown if len(shown) <= most else f"{shown[:most]}…"
        return {"Length": counted(len(whole), "character"), label: excerpt} if whole else {}

    if before == after or not before or not after:
        return facts("Beginning", before, before, 300), facts("Beginning", after, after, 300)
    old, new = (dict.fromkeys(filter(None, map(str.strip, _SENTENCE_BREAK.split(one)))) for one in (before, after))
    removed, added = "\n".join(one for one in old if one not in new), "\n".join(one for one in new if one not in old)
    if removed[:MOST_CHARACTERS] == added[:MOST_CHARACTERS]:
        removed, added = "", "(Only their order or spacing differs, or the difference is too far in to show.)"
    label = "Sentences that differ"
    return facts(label, before, removed, MOST_CHARACTERS), facts(label, after, added, MOST_CHARACTERS)


def _tool(tool: Tool) -> Facts:
    facts: Facts = {"Description": tool.description, "Parameters": parameters_in_words(tool.parameters)}
    if tool.action:
        facts["What it does"] = ACTIONS[tool.action.type]
    if isinstance(tool.action, CannedAction):
        facts["Answers"] = _rules(tool.action.answers)
    elif tool.action:
        facts |= _settings(tool.action)
    facts["Sets"] = "\n".join(f"{name} from {path or 'the whole result'}" for name, path in tool.sets.items())
    in_tests = [f"{name}: {COMPARISONS[way].lower()}" for name, way in tool.compare.items()]
    in_tests += ["Its calls are optional"] * tool.optional
    in_tests += [] if tool.read_only is None else ["It only reads" if tool.read_only else "It changes things"]
    return facts | {"In every test": "\n".join(in_tests), "Fakes": _rules(tool.fakes)}


def _settings(config: Model) -> Facts:
    facts: Facts = {}
    for name, value in config.model_dump(mode="json", exclude={"type", "headers"}, exclude_none=True).items():
        text = ", ".join(map(text_from_value, value)) if isinstance(value, list) else text_from_value(value)
        facts["Address" if name == "url" else name.replace("_", " ").capitalize()] = text
    return facts | {what[0].upper() + what[1:]: secret for what, secret in secrets_in(config)}


def _names(names: list[str]) -> str:
    return ", ".join(names) or "None"


def _rules(rules: list[Fake]) -> str:
    lines = []
    for rule in rules:
        conditions = " and ".join(f"{name} {_condition(expected)}" for name, expected in rule.args.items())
        lines.append(f"When {conditions}:" if conditions else "For any call:")
        lines.append(
            f"  respond with {show(rule.response)}" if rule.error is None else f"  fail with {show(rule.error)}"
        )
        lines += [f"  set {name} to {show(value)}" for name, value in rule.variables.items()]
    return "\n".join(lines)


def _condition(expected: Json) -> str:
    if matcher := parse_matcher(expected):
        return MATCHES.get(matcher.type, matcher.type) + ("" if matcher.type == "ignore" else f" {show(matcher.value)}")
    return f"is {show(expected)}"
