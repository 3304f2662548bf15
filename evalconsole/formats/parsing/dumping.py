"""JSON values to JSON or YAML text that people can read, and that YAML 1.1 and 1.2 readers take the same way."""

import json
import re
from typing import Literal

import yaml

from evalconsole.engine.common.base import Json

Syntax = Literal["json", "yaml"]

# Text that some reader would take for a number, date, boolean, null or merge key.
_AMBIGUOUS = re.compile(r"[-+.0-9][-+.:_0-9a-fotxzin \t]*|y|n|yes|no|on|off|true|false|null|~|=|<<|", re.IGNORECASE)
_BREAKS_ONLY_IN_YAML_1_1 = re.compile("[\x85\u2028\u2029]")
_NO_WRAPPING = 2**30


def dump(value: Json, syntax: Syntax) -> str:
    return dump_json(value) if syntax == "json" else dump_yaml(value)


def dump_json(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2, allow_nan=False) + "\n"


def dump_line(value: Json, syntax: Syntax) -> str:
    """As short as it gets, without a line break."""
    if syntax == "json":
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return _emit(value, flow=True).rstrip("\n")


def dump_yaml(value: Json) -> str:
    return _emit(value, flow=False)


def _emit(value: Json, flow: bool) -> str:
    # Events go straight to the C emitter: several times faster than `yaml.dump`, and it never makes aliases.
    start = [yaml.StreamStartEvent(), yaml.DocumentStartEvent(explicit=False)]
    end = [yaml.DocumentEndEvent(explicit=False), yaml.StreamEndEvent()]
    events: list[yaml.Event] = [*start]
    _add_events(value, events, flow)
    text: str = yaml.emit([*events, *end], Dumper=yaml.CSafeDumper, allow_unicode=True, width=_NO_WRAPPING)
    return text


def _add_events(value: Json, events: list[yaml.Event], flow: bool) -> None:
    if isinstance(value, str):
        events.append(yaml.ScalarEvent(None, None, (True, True), value, style=_style(value)))
    elif isinstance(value, dict):
        events.append(yaml.MappingStartEvent(None, None, True, flow_style=flow))
        for key, child in value.items():
            _add_events(key, events, flow)
            _add_events(child, events, flow)
        events.append(yaml.MappingEndEvent())
    elif isinstance(value, list):
        events.append(yaml.SequenceStartEvent(None, None, True, flow_style=flow))
        for child in value:
            _add_events(child, events, flow)
        events.append(yaml.SequenceEndEvent())
    else:
        # YAML 1.1 only takes an exponent after a decimal point.
        written = re.sub(r"^(-?\d+)e", r"\1.0e", json.dumps(value))
        events.append(yaml.ScalarEvent(None, None, (True, False), written))


def _style(text: str) -> str | None:
    """`None` leaves it to the emitter, which adds the quotes that the syntax needs."""
    if _AMBIGUOUS.fullmatch(text) or _BREAKS_ONLY_IN_YAML_1_1.search(text):
        return '"'
    return "|" if "\n" in text else None
