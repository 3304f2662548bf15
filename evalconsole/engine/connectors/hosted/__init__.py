"""Agents that the console runs itself, on a language model."""

from evalconsole.engine.connectors.hosted.instructions import instruction_problems, instructions_of, render_instructions
from evalconsole.engine.connectors.hosted.problems import agent_problems
from evalconsole.engine.connectors.hosted.template_source import InstructionError
from evalconsole.engine.connectors.hosted.tools.mcp import list_mcp_tools

__all__ = [
    "InstructionError",
    "agent_problems",
    "instruction_problems",
    "instructions_of",
    "list_mcp_tools",
    "render_instructions",
]
