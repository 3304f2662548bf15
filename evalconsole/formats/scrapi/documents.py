"""Tells the kinds of cxas-scrapi's documents apart."""

from evalconsole.formats.gathering import Gathering
from evalconsole.formats.parsing.nodes import Node
from evalconsole.formats.registry import reads_document
from evalconsole.formats.scrapi.entries import ROOT_KEYS, fields_of
from evalconsole.formats.scrapi.goldens import TURN_KEYS, read_conversations
from evalconsole.formats.scrapi.simulations import read_simulations

_ENTRY_MARKS = ("conversation", "turns", "steps", "milestones", "expectations", "session_parameters")
_TURN_EVALS = "seems to hold cxas-scrapi turn evals (expectations with a type and a value), which are not goldens"


def _has_lists(root: Node) -> bool:
    """Others use these two keys too, for logs and for lists of questions."""
    lists = (root[key].items() for key in ("conversations", "evals") if isinstance(root[key].value, list))
    are_ours = (not entries or any(one[key] for one in entries for key in _ENTRY_MARKS) for entries in lists)
    return any(are_ours) or _is_simulation(root["evals"])


@reads_document(
    lambda root: _has_lists(root) or any(_is_simulation(one) or _is_conversation(one) for one in root.items())
)
def _read(root: Node, gathering: Gathering, is_ours: bool) -> str | None:
    if _has_lists(root):
        return _read_lists(root, gathering)
    if any(map(_is_simulation, entries := root.items())):
        read_simulations(entries, {key: Node(None, (key,), root.findings) for key in ROOT_KEYS}, gathering)
    else:
        read_conversations(entries, {key: root[key] for key in ROOT_KEYS}, gathering)
    return None


def _is_simulation(entry: Node) -> bool:
    """Build pipelines have steps too."""
    keys = ("goal", "static_utterance", "staticUtterance", "event", "success_criteria")
    steps = entry["steps"] or entry["milestones"]
    return isinstance(steps.value, list) and any(step[key] for step in steps.items() for key in keys)


def _is_conversation(entry: Node) -> bool:
    """Home-made layouts have turns with a user too, but say what they expect under keys of their own."""
    keys = {key for turn in entry["turns"].items() if isinstance(turn.value, dict) for key in turn.value}
    has_their_marks = entry["conversation"] or not keys.isdisjoint({"agent", "tool_calls"})
    return bool(keys) and not _is_turn_eval(entry) and bool(has_their_marks or keys <= set(TURN_KEYS))


def _is_turn_eval(entry: Node) -> bool:
    typed = (each["type"] for part in (entry, *entry["turns"].items()) for each in part["expectations"].items())
    return any(typed) or (not entry["turns"] and bool(entry["user"] or entry["event"]))


def _read_lists(root: Node, gathering: Gathering) -> str | None:
    conversations, simulations = root["conversations"].items(), root["evals"].items()
    gathering.make_room(len(conversations) + len(simulations))
    if any(map(_is_turn_eval, conversations)):
        if not simulations:
            return _TURN_EVALS
        root["conversations"].warn(f"This list {_TURN_EVALS}, so it is left out.")
        conversations = []
    common = fields_of(root, ROOT_KEYS, ignored=("metadata",))
    read_conversations(conversations, common, gathering)
    read_simulations(simulations, common, gathering)
    return None
