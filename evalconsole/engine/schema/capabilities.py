"""What a connector can do with its agent. A run is checked against these before it starts."""

from enum import StrEnum


class Capability(StrEnum):
    # What the agent honours
    HISTORY = "history"
    TOOL_FAKES = "tool_fakes"
    TOOL_INTERCEPTS = "tool_intercepts"
    START_AGENT = "start_agent"
    # What the console can send, besides text
    EVENT_INPUT = "event_input"
    DTMF_INPUT = "dtmf_input"
    IMAGE_INPUT = "image_input"
    TOOL_RESULT_INPUT = "tool_result_input"
    VARIABLE_INPUT = "variable_input"
    AUDIO = "audio"  # and it answers with audio
    # What the console can observe
    TOOL_CALLS = "tool_calls"
    HANDOFFS = "handoffs"
    VARIABLES = "variables"
    FLOWS = "flows"
    INTENTS = "intents"

    @property
    def label(self) -> str:
        """A plural noun, to go inside a sentence."""
        return _LABELS[self]


_LABELS = {
    Capability.HISTORY: "earlier turns",
    Capability.TOOL_FAKES: "tool fakes",
    Capability.TOOL_INTERCEPTS: "mock tool responses",
    Capability.START_AGENT: "starting points",
    Capability.EVENT_INPUT: "events",
    Capability.DTMF_INPUT: "key presses",
    Capability.IMAGE_INPUT: "images",
    Capability.TOOL_RESULT_INPUT: "tool results",
    Capability.VARIABLE_INPUT: "variables",
    Capability.AUDIO: "spoken turns",
    Capability.TOOL_CALLS: "tool calls",
    Capability.HANDOFFS: "hand-offs",
    Capability.VARIABLES: "variable changes",
    Capability.FLOWS: "active flows",
    Capability.INTENTS: "matched intents",
}

INPUT_NEEDS = {
    "event": Capability.EVENT_INPUT,
    "dtmf": Capability.DTMF_INPUT,
    "image": Capability.IMAGE_INPUT,
    "tool_result": Capability.TOOL_RESULT_INPUT,
}  # by the kind of an input
EVERY_INPUT = frozenset({*INPUT_NEEDS.values(), Capability.VARIABLE_INPUT})
EVERY_STEP = frozenset({Capability.TOOL_CALLS, Capability.HANDOFFS, Capability.VARIABLES})
