"""What a proposal would do to the draft as it is now."""

from dataclasses import dataclass, field

from apps.agents.comparison import Section, compare, text_blocks
from apps.agents.models import DRAFT, Agent, Environment
from apps.insights.models import Proposal
from apps.runs.models import Run
from evalconsole.engine.analysis.issues.edits import EditError, collide, edited
from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.connectors.hosted import instructions_of
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.run_setup import AgentSetup


@dataclass(frozen=True)
class Rendered:
    environment: str
    agent: str
    before: str
    after: str

    @property
    def section(self) -> Section:
        facts = [(self.agent, text_blocks(self.before, self.after))]
        return Section("Environment", self.environment, "changed" if self.before != self.after else "", facts)


@dataclass
class Preview:
    proposal: Proposal
    sections: list[Section] = field(default_factory=list)
    rendered: list[Rendered] = field(default_factory=list)
    conflicts: list[Proposal] = field(default_factory=list)
    misfit: str = ""  # why it can no longer be applied


def previews_of(run: Run) -> list[Preview]:
    draft = run.agent.draft
    proposals = list(run.proposals.prefetch_related("contradicts"))
    opened = [one for one in proposals if one.state == Proposal.State.OPEN]
    previews = [Preview(one) for one in proposals]
    for preview in (one for one in previews if one.proposal in opened):
        proposal = preview.proposal
        try:
            changed = edited(draft, proposal.edits)
        except EditError as error:
            preview.misfit = f"This no longer fits the draft: {error}."
            continue
        preview.sections = [_only_changes(section) for section in compare(draft, changed) if section.change]
        preview.rendered = _rendered(run.agent, changed)
        standing = [one for one in proposal.contradicts.all() if one.state in {"open", "applied"}]
        colliding = [one for one in opened if one != proposal and collide(draft, proposal.edits, one.edits)]
        preview.conflicts = list(dict.fromkeys([*standing, *colliding]))
    return previews


def _only_changes(section: Section) -> Section:
    facts = [(label, blocks) for label, blocks in section.facts if any(block.differs for block in blocks)]
    return Section(section.kind, section.name, section.change, facts)


def _rendered(agent: Agent, changed: AgentSpec) -> list[Rendered]:
    """In every environment, for each member of the team whose instructions change in any."""
    environments = [Environment(name=DRAFT), *agent.environments.all()]
    rendered = []
    for name in (changed.main_agent, *(one.name for one in changed.sub_agents)):
        texts = [
            Rendered(one.name, name, _instructions(agent.draft, name, one), _instructions(changed, name, one))
            for one in environments
        ]
        rendered += texts if any(one.before != one.after for one in texts) else []
    return rendered


def _instructions(spec: AgentSpec, name: str, environment: Environment) -> str:
    setup = AgentSetup.model_validate({"agent": spec, "modality": environment.modality, "channel": environment.channel})
    try:
        return instructions_of(setup, name, spec.defaults | environment.variables)
    except FaultError as error:
        return str(error)
