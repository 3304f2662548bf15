"""The agents of a CX Agent Studio app, as one hosted agent with sub-agents."""

from evalconsole.engine.common.wording import quoted
from evalconsole.engine.schema.agents import AgentSpec, HostedConfig, SubAgent, Tool
from evalconsole.engine.schema.conversation import END_SESSION
from evalconsole.formats.cx_studio.app.files import AppFiles
from evalconsole.formats.cx_studio.app.layout import part, text_of
from evalconsole.formats.cx_studio.app.settings import variables_of
from evalconsole.formats.cx_studio.app.tools import tools_of, toolset_tool, toolsets_of
from evalconsole.formats.cx_studio.tidying import fields_of
from evalconsole.formats.parsing.nodes import Node
from evalconsole.formats.problems import UnreadableError

_CALLBACKS = (
    "The callbacks of these agents are Python, and are left out: {}. Callbacks can decide much of what an app does, "
    "so the imported agent may behave differently. To test the app itself, connect to it instead."
)
_RULES = "The transfer rules of these agents are left out, so the model decides every hand-off: {}."
_REMOTE = (
    "These agents hand over to a remote agent, which is not reached from here: {}. They have only their instructions."
)
_GUARDRAILS = "Guardrails are left out, so nothing blocks what they would: {}."
_NO_INSTRUCTIONS = "The export lacks the file with the instructions of {}, so they are empty. Write them in."
_NOT_THERE = (
    "Agents refer to {}, which the export does not hold. Such tools are declared by name; such agents are left out."
)
_MODEL = (
    "The app's model and its voice, language and logging settings are left out. "
    "The agent runs on a model of this console."
)


def agent_of(files: AppFiles, name: str) -> AgentSpec:
    """Raises `UnreadableError`."""
    app, written = files.app, dict(files.parts("agents"))
    toolsets = toolsets_of(files)
    tools = {tool.name: tool for tool in (*tools_of(files), *(each for group in toolsets.values() for each in group))}
    agents = {each: _agent(each, node, files, toolsets) for each, node in written.items()}
    for agent in agents.values():
        for missing in [
            *(each for each in agent.tools if each not in tools),
            *(each for each in agent.handoffs if each not in agents),
        ]:
            files.leave_out(_NOT_THERE, missing)
        tools |= {each: Tool(name=each) for each in agent.tools if each not in tools}
        agent.handoffs = [each for each in agent.handoffs if each in agents]
    main = _root(files, agents)
    for parent, child in [(agent.name, child) for agent in agents.values() for child in agent.handoffs]:
        if parent not in agents[child].handoffs:
            agents[child].handoffs.append(parent)
    for guardrail in (each for node in (app, *written.values()) for each in node["guardrails"].items()):
        files.leave_out(_GUARDRAILS, files.name(guardrail))
    files.leave_out(_MODEL)
    return AgentSpec(
        name=name,
        description=text_of(app["description"]) or main.description,
        connector=HostedConfig(),
        main_agent=main.name,
        instructions=main.instructions,
        global_instructions=_instructions(part(app, "global_instruction"), "the whole app", files),
        main_tools=main.tools,
        main_handoffs=main.handoffs,
        variables=list(variables_of(app)),
        tools=[tool for tool in tools.values() if tool.name != END_SESSION],
        sub_agents=[agent for agent in agents.values() if agent is not main],
    )


def _root(files: AppFiles, agents: dict[str, SubAgent]) -> SubAgent:
    written = part(files.app, "root_agent")
    children = {child for agent in agents.values() for child in agent.handoffs}
    name = files.name(written) or next((each for each in agents if each not in children), "")
    if name not in agents:
        what = f"the root agent {quoted(name)}" if name else "a root agent"
        message = f"The export lacks {what}. Upload the whole export, with its agents folder."
        raise UnreadableError(written.findings.document.problem(message, written.path))
    return agents[name]


def _agent(name: str, written: Node, files: AppFiles, toolsets: dict[str, list[Tool]]) -> SubAgent:
    for key, value in fields_of(written).items():
        if key.endswith("Callbacks") and any(not each["disabled"].value for each in value.items()):
            files.leave_out(_CALLBACKS, name)
        elif key == "transferRules" and value.value:
            files.leave_out(_RULES, name)
        elif key.startswith("remote"):
            files.leave_out(_REMOTE, name)
    tools = [files.name(each) for each in written["tools"].items()]
    for use in written["toolsets"].items():
        toolset = files.name(use["toolset"])
        chosen = [toolset_tool(toolset, each) for each in part(use, "tool_ids").names()]
        tools += chosen or [tool.name for tool in toolsets.get(toolset, [])]
    return SubAgent(
        name=name,
        description=text_of(written["description"]),
        instructions=_instructions(written["instruction"], name, files),
        tools=[each for each in dict.fromkeys(tools) if each not in {"", END_SESSION}],
        handoffs=[each for each in dict.fromkeys(map(files.name, part(written, "child_agents").items())) if each],
    )


def _instructions(written: Node, owner: str, files: AppFiles) -> str:
    if (text := files.long_text(written)) is None:
        files.leave_out(_NO_INSTRUCTIONS, owner)
    return text or ""
