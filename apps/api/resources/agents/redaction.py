from phonenumbers import SUPPORTED_REGIONS
from pydantic import Field

from apps.agents.models import Agent
from apps.api.errors import invalid
from apps.api.operations import operation
from apps.api.shapes import Count, Revision, Shown
from apps.conversations.forms import MOST_PATTERNS
from apps.conversations.services import conversations_mask, redaction_of, redaction_save
from apps.core.errors import RefusedError
from evalconsole.engine.common.patterns import pattern_problem
from evalconsole.engine.redaction import Rules
from evalconsole.formats.parsing.yaml_loading import KeyPath


class Redaction(Shown):
    revision: Revision
    enabled: bool = Field(description="For uploaded and posted conversations.")
    chats: bool = Field(default=True, description="While it is enabled, for the simulator's chats too.")
    rules: Rules


@operation("GET", "agents/{agent_id}/redaction/")
def get_redaction(agent: Agent) -> Redaction:
    return Redaction.model_validate(redaction_of(agent))


@operation("PUT", "agents/{agent_id}/redaction/")
def replace_redaction(agent: Agent, body: Redaction) -> Redaction:
    """It applies to the conversations that are stored from now on."""
    if problems := _problems(body.rules):
        raise invalid(problems)
    redaction_save(agent=agent, **dict(body))
    return get_redaction(agent)


@operation("POST", "agents/{agent_id}/redaction/apply/")
def mask_stored_conversations(agent: Agent) -> Count:
    """Counts those that it changed. This cannot be undone."""
    if not redaction_of(agent).enabled:
        raise RefusedError("Redaction is off. Switch it on first.")
    return Count(count=conversations_mask(agent=agent))


def _problems(rules: Rules) -> list[tuple[KeyPath, str]]:
    if rules.region not in SUPPORTED_REGIONS:
        return [(("rules", "region"), "This needs a country's code, such as US or GB.")]
    if len(rules.patterns) > MOST_PATTERNS:
        return [(("rules", "patterns"), f"Use at most {MOST_PATTERNS} patterns.")]
    found = (pattern_problem(pattern) if pattern else "A pattern cannot be empty" for pattern in rules.patterns)
    return [(("rules", "patterns", index), f"{problem}.") for index, problem in enumerate(found) if problem]
