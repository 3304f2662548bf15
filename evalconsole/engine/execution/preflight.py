"""What can be said of a run before it starts."""

from collections.abc import Iterable, Iterator
from typing import Literal

from evalconsole.engine.checks.stated import REPORTS
from evalconsole.engine.common.base import Model
from evalconsole.engine.common.wording import counted, listed
from evalconsole.engine.connectors import capabilities_of
from evalconsole.engine.connectors.base import Capability
from evalconsole.engine.execution.survey import Survey
from evalconsole.engine.schema.agents import CannedAction, Fake, HostedConfig, HttpAction, McpAction
from evalconsole.engine.schema.capabilities import INPUT_NEEDS
from evalconsole.engine.schema.cases import Case
from evalconsole.engine.schema.connectors.base import BaseConfig
from evalconsole.engine.schema.conversation import END_SESSION
from evalconsole.engine.schema.run_setup import RunSetup, unreadable_secrets


class PreflightMessage(Model):
    level: Literal["refusal", "unobservable", "warning", "info"]
    message: str
    needs_model: bool = False  # connecting a language model is the way out


def with_tools_held_back(setup: RunSetup) -> RunSetup:
    """The run's copy of such a tool has no action, so that nothing can call it."""
    is_hosted = isinstance(setup.agent.connector, HostedConfig)
    names = [tool.name for tool in setup.agent.tools if is_hosted and tool.may_change_things]
    tools = [tool.model_copy(update={"action": None}) if tool.name in names else tool for tool in setup.agent.tools]
    agent = setup.agent.model_copy(update={"tools": tools})
    return setup.model_copy(update={"agent": agent, "held_back": setup.held_back + names})


def preflight(cases: Iterable[Case], setup: RunSetup, *, local_model: bool = False) -> list[PreflightMessage]:
    """The gravest first. `cases` is read once. `local_model` says whether that may stand in for a connected one."""
    survey = Survey(setup)
    for case in cases:
        survey.add(case)
    capabilities = capabilities_of(setup.agent)
    unmet = {need: names for need, names in survey.needing.items() if need not in capabilities}
    refusals = [
        *unreadable_secrets(setup),
        *_not_honoured(unmet, setup.agent.connector),
        *_not_sent(unmet, survey, setup),
        *_not_faked(survey, setup),
    ]
    return [
        *(
            PreflightMessage(level="refusal", message=message, needs_model=True)
            for message in ([] if local_model else _models_missing(survey, setup))
        ),
        *(PreflightMessage(level="refusal", message=message) for message in refusals),
        *(PreflightMessage(level="unobservable", message=message) for message in _unobservable(unmet)),
        *(
            PreflightMessage(level="warning", message=message, needs_model=True)
            for message in _beyond_built_ins(survey, setup, local_model)
        ),
        *(PreflightMessage(level="warning", message=message) for message in _warnings(survey, setup)),
        *(PreflightMessage(level="info", message=message) for message in _about_tools(survey, setup)),
        *(
            PreflightMessage(level="info", message=message, needs_model=True)
            for message in _about_built_ins(survey, setup, local_model)
        ),
    ]


def _cases(names: list[str]) -> str:
    return f"{counted(len(names), 'test case')} ({listed(names, most=3)})"


def _models_missing(survey: Survey, setup: RunSetup) -> Iterator[str]:
    roles = {"play the user": setup.user_model, "judge the outcome": setup.judge}
    if survey.scenarios and (missing := [role for role, model in roles.items() if model is None]):
        yield (
            f"Scenarios need a language model to {' and '.join(missing)}. That affects {_cases(survey.scenarios)}. "
            "The local model is switched off. "
            "Connect a model and choose it in the settings, or leave the scenarios out."
        )


def _not_honoured(unmet: dict[Capability, list[str]], config: BaseConfig) -> Iterator[str]:
    if names := unmet.get(Capability.HISTORY):
        yield (
            f"Stable replay gives the agent each golden's earlier turns, and this agent does not take history. That "
            f"affects {_cases(names)}. Choose naive replay{config.or_else(Capability.HISTORY)}"
        )
    if Capability.TOOL_FAKES in unmet:
        yield (
            "Tool fakes are on, but this agent cannot enforce them, so real tools would run. "
            f"Turn tool fakes off{config.or_else(Capability.TOOL_FAKES)}"
        )
    if names := unmet.get(Capability.TOOL_INTERCEPTS):
        fakes = ", or turn tool fakes on" if Capability.TOOL_FAKES in config.capabilities else ""
        yield (
            f"This agent cannot have a tool call intercepted, so the real tool would run in place of the mocked output "
            f"in {_cases(names)}. Remove those outputs{fakes}{config.or_else(Capability.TOOL_INTERCEPTS)}"
        )
    if names := unmet.get(Capability.START_AGENT):
        yield (
            f"This agent cannot be told which sub-agent, flow or playbook to start in. That affects {_cases(names)}. "
            f"Leave those out or remove their start{config.or_else(Capability.START_AGENT)}"
        )


def _not_sent(unmet: dict[Capability, list[str]], survey: Survey, setup: RunSetup) -> Iterator[str]:
    config, simulated = setup.agent.connector, survey.scenarios or survey.simulations
    for need in INPUT_NEEDS.values():
        if names := unmet.get(need):
            greets = need is Capability.EVENT_INPUT and simulated and setup.settings.simulated.starter == "agent"
            way_out = (
                "Let the user start in the settings, since an agent starts on an event" if greets else "Leave those out"
            )
            yield (
                f"This agent's connector cannot send {need.label}. That affects {_cases(names)}. "
                f"{way_out}{config.or_else(need)}"
            )
    if unsent := survey.unsent_variables:
        names = list(dict.fromkeys(name for cases in unsent.values() for name in cases))
        yield (
            f"This agent's connector cannot send {counted(len(unsent), 'variable')} ({listed(list(unsent), most=3)}). "
            f"That affects {_cases(names)}. Do not set {'them' if len(unsent) > 1 else 'it'} in the test cases, the "
            f"environment or the run{config.or_else(Capability.VARIABLE_INPUT)}"
        )


def _not_faked(survey: Survey, setup: RunSetup) -> Iterator[str]:
    faked = survey.answered | {tool.name for tool in setup.agent.tools if tool.fakes}
    if not all(survey.fakes_on.values()) and (names := [name for name in setup.held_back if name not in faked]):
        yield (
            f"A test could change real things through {listed(names, most=10)}. Give each such tool a fake, or mark it "
            "as safe to run. To have them all really run this once, turn tool fakes off (--no-fakes)."
        )


def _unobservable(unmet: dict[Capability, list[str]]) -> Iterator[str]:
    for capability, what in REPORTS.items():
        if names := unmet.get(capability):
            yield f"This agent's connector does not report {what}, so that cannot be checked in {_cases(names)}."


def _beyond_built_ins(survey: Survey, setup: RunSetup, local_model: bool) -> Iterator[str]:
    if setup.judge is None and survey.hard_criteria:
        yield (
            "The built-in judge cannot decide success criteria that ask for a right answer without giving it: expect "
            f"errors in {_cases(survey.hard_criteria)}. Reword those, or connect a language model."
        )
    if local_model:
        return
    if setup.judge is None and survey.judged:
        yield (
            "The local model is switched off, so judged expectations and criteria about a whole conversation cannot "
            f"be decided: expect errors in {_cases(survey.judged)}. Connect a language model to judge them."
        )
    if setup.user_model is None and (names := [name for name in survey.with_goals if name in survey.not_english]):
        yield (
            f"The built-in user speaks English only, and another language is stated in {_cases(names)}. "
            "Connect a language model to play the user."
        )


def _warnings(survey: Survey, setup: RunSetup) -> Iterator[str]:
    if survey.checking_nothing:
        yield (
            f"Nothing is checked in {_cases(survey.checking_nothing)}, which cannot pass. "
            "Add an expectation, or success criteria."
        )
    if isinstance(setup.agent.connector, HostedConfig):
        from evalconsole.engine.connectors.hosted import agent_problems  # its libraries are slow to load

        tools = [
            tool.model_copy(update={"action": CannedAction(answers=[Fake()])}) if tool.name in setup.held_back else tool
            for tool in setup.agent.tools
        ]
        yield from agent_problems(setup.agent.model_copy(update={"tools": tools}))


def _about_tools(survey: Survey, setup: RunSetup) -> Iterator[str]:
    faked = [kind for kind, fakes_on in survey.fakes_on.items() if fakes_on]
    real = [kind for kind, fakes_on in survey.fakes_on.items() if not fakes_on]
    if faked:
        scope = f" for {faked[0]}" if real else ""
        yield (
            f"Tool fakes are on{scope}: calls are answered from the test case or the tool's fakes, "
            "and no real tool runs."
        )
    if real:
        scope = f" for {real[0]}" if faked else ""
        mocked = " Calls that match a scenario's mocked output are intercepted." if survey.has_mocks else ""
        held = f" Fakes answer {listed(setup.held_back, most=10)}, which may change things." if setup.held_back else ""
        yield f"Tool fakes are off{scope}: {_real_tools(survey, setup)}.{held}{mocked}"


def _real_tools(survey: Survey, setup: RunSetup) -> str:
    tools = setup.agent.tools
    if isinstance(setup.agent.connector, HostedConfig):
        if names := [tool.name for tool in tools if isinstance(tool.action, HttpAction | McpAction)]:
            return f"{listed(names, most=10)} will really run if the agent calls {'them' if names[1:] else 'it'}"
        return "no HTTP or MCP tool will run, so nothing outside the console is called"
    if getattr(setup.agent.connector, "app_fakes", False):
        return "the app's own fakes are on, and any tool that has none will really run"
    names = [name for name in (*survey.tools, *(tool.name for tool in tools)) if name != END_SESSION]
    such_as = f", including {listed(names, most=10)}" if names else ""
    return f"any tool that the agent calls will really run{such_as}"


def _about_built_ins(survey: Survey, setup: RunSetup, local_model: bool) -> Iterator[str]:
    if setup.user_model is None and survey.with_goals:
        others = "The local model plays personas and other languages." if local_model else "It plays no persona."
        yield (
            "The built-in user will play the simulations: it states each goal and answers from the user information. "
            f"{others} Connect a language model for a user who improvises."
        )
    if setup.judge is None and survey.simulations:
        yield "The built-in judge will decide each step of the simulations. Their user goal satisfaction will be N/A."
