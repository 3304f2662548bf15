"""The agent's name, its main agent, its sub-agents, its variables and its rules."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from apps.agents.editing.fields import TYPES, NameField, RevisionField, TextField, choices_of
from apps.agents.editing.rows import Editor
from apps.core.web.typed_values import text_from_value
from evalconsole.engine.common.patterns import pattern_problem
from evalconsole.engine.common.time_zones import time_zones
from evalconsole.engine.schema.agents import AgentSpec, Rule, SubAgent, Variable

FLAGS = [("", "Not set"), ("true", "True"), ("false", "False")]


class NamesField(forms.MultipleChoiceField):
    def __init__(self, label: str, names: Iterable[str], stored: list[str] | None) -> None:
        self._stored = stored or []
        choices = choices_of([*names, *self._stored])
        super().__init__(label=label, choices=choices, required=False, widget=forms.CheckboxSelectMultiple)
        self.error_messages["invalid_choice"] = "“%(value)s” has just been renamed or deleted. Check your choice."

    def clean(self, value: Any) -> list[str]:
        names: list[str] = super().clean(value)
        return self._stored if set(names) == set(self._stored) else names


class IdentityForm(Editor):
    revision = RevisionField()
    name = NameField(help_text="Commands and agent files refer to the agent by this name.")
    description = TextField(rows=2)

    def __init__(self, data: QueryDict | None, *, spec: AgentSpec, current: dict[str, Any], **options: Any) -> None:
        super().__init__(data, **options)
        self.initial |= current

    def build(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("name", "description")}


class MainAgentForm(Editor):
    revision = RevisionField()
    main_agent = NameField(label="Main agent's name", help_text="It speaks first, and sub-agents can hand back to it.")
    instructions = TextField(rows=12, style="instructions tall")
    global_instructions = TextField(rows=3, style="instructions", help_text="For the main agent and every sub-agent.")
    all_tools = forms.BooleanField(label="Every tool that no sub-agent has", required=False)
    all_handoffs = forms.BooleanField(label="Every sub-agent", required=False)

    def __init__(self, data: QueryDict | None, *, spec: AgentSpec, current: dict[str, Any], **options: Any) -> None:
        super().__init__(data, **options)
        tools, sub_agents = [tool.name for tool in spec.tools], [one.name for one in spec.sub_agents]
        self.fields["main_tools"] = NamesField("Its tools", tools, spec.main_tools)
        self.fields["main_handoffs"] = NamesField("It can hand over to", sub_agents, spec.main_handoffs)
        self.initial |= current | {"all_tools": spec.main_tools is None, "all_handoffs": spec.main_handoffs is None}
        if spec.main_tools is None:
            taken = {name for sub_agent in spec.sub_agents for name in sub_agent.tools}
            self.initial["main_tools"] = [name for name in tools if name not in taken]
        if spec.main_handoffs is None:
            self.initial["main_handoffs"] = sub_agents

    def clean(self) -> dict[str, Any]:
        for kind in ("tools", "handoffs"):
            if self.cleaned_data[f"all_{kind}"]:
                self.errors.pop(f"main_{kind}", None)
                self.cleaned_data[f"main_{kind}"] = None
        return self.cleaned_data

    def build(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name in AgentSpec.model_fields}


class SubAgentForm(Editor):
    revision = RevisionField()
    name = NameField()
    description = TextField(rows=2, help_text="What it deals with. The others read this to decide when to hand over.")
    instructions = TextField(rows=12, style="instructions tall")

    def __init__(self, data: QueryDict | None, *, spec: AgentSpec, current: SubAgent | None, **options: Any) -> None:
        super().__init__(data, **options)
        self.initial |= dict(current or ())
        others = [one.name for one in spec.sub_agents if one is not current]
        if data is not None and spec.main_agent in data.getlist("handoffs"):
            others.append(spec.main_agent)  # not offered, since it is always allowed, but a file may list it
        tools = [tool.name for tool in spec.tools]
        self.fields["tools"] = NamesField("Its tools", tools, current.tools if current else None)
        self.fields["handoffs"] = NamesField("It can hand over to", others, current.handoffs if current else None)

    def build(self) -> SubAgent:
        return SubAgent.model_validate({name: self.cleaned_data[name] for name in SubAgent.model_fields})


class VariableForm(Editor):
    revision = RevisionField()
    name = NameField()
    type = forms.ChoiceField(choices=TYPES)
    default = TextField(help_text="Blank: not set until a test case, an environment or a tool sets it.")
    default_flag = forms.ChoiceField(label="Default", choices=FLAGS, required=False)
    description = TextField()

    def __init__(self, data: QueryDict | None, *, spec: AgentSpec, current: Variable | None, **options: Any) -> None:
        super().__init__(data, **options)
        self._stored = current
        if current:
            text = "" if current.default is None else text_from_value(current.default)
            self.initial |= dict(current) | {"default": text, "default_flag": text}

    def build(self) -> Variable:
        typed, stored = self.cleaned_data, self._stored
        field = "default_flag" if typed["type"] == "boolean" else "default"
        if stored and (typed["type"], typed[field]) == (stored.type, self.initial[field]):
            default = stored.default
        else:
            default = self.typed(field, typed["type"]) if typed[field] else None
        return Variable(name=typed["name"], type=typed["type"], default=default, description=typed["description"])


class TimeZoneForm(Editor):
    revision = RevisionField()
    time_zone = forms.ChoiceField(
        choices=lambda: choices_of(time_zones()), help_text="In test cases, {{today}} is the run's date in this zone."
    )

    def __init__(self, data: QueryDict | None, *, spec: AgentSpec, current: dict[str, Any], **options: Any) -> None:
        super().__init__(data, **options)
        self.initial |= current

    def build(self) -> dict[str, Any]:
        return {"time_zone": self.cleaned_data["time_zone"]}


class ReplyRuleForm(Editor):
    revision = RevisionField()
    name = NameField(help_text="Failures are shown under it, such as “No staff codes”.")
    must_not_contain = TextField(rows=2, help_text="One text on each line. Case and formatting do not matter.")
    must_not_match = TextField(style="mono", help_text="One regular expression on each line.")
    max_latency = forms.FloatField(label="Latency limit, in seconds", required=False, min_value=0.001)
    judged = TextField(
        label="Judged rule",
        help_text="A statement that the judge checks for each reply, such as “The agent is polite.”",
    )

    _LISTS = ("must_not_contain", "must_not_match")

    def __init__(self, data: QueryDict | None, *, spec: AgentSpec, current: Rule | None, **options: Any) -> None:
        super().__init__(data, **options)
        if current:
            self.initial |= dict(current) | {name: "\n".join(getattr(current, name)) for name in self._LISTS}

    def build(self) -> Rule:
        typed = self.cleaned_data
        lists = {name: [line.strip() for line in typed[name].split("\n") if line.strip()] for name in self._LISTS}
        if problem := next(filter(None, map(pattern_problem, lists["must_not_match"])), None):
            self.refuse("must_not_match", f"{problem[0].upper()}{problem[1:]}.")
        if not (any(lists.values()) or typed["max_latency"] or typed["judged"].strip()):
            self.refuse("must_not_contain", "Fill in this or one of the fields below.")
        return Rule(name=typed["name"], max_latency=typed["max_latency"], judged=typed["judged"].strip(), **lists)
