from typing import Any

from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils.text import slugify

from apps.accounts.audit import actor, audited
from apps.accounts.models import User
from apps.accounts.permitted.rules import EDITORS
from apps.agents.access.checking import admit, agents_for
from apps.agents.access.sharing import first_grant_create
from apps.agents.credentials import agent_with_secrets_of, refuse_unallowed_credentials, without_masks
from apps.agents.models import DRAFT, Agent, Environment, Version
from apps.agents.parts import DraftPart, Member, rekeyed, revision_of, with_documents
from apps.core.errors import RefusedError, StaleError
from evalconsole.engine.analysis.references import Undeclared, declare
from evalconsole.engine.common.wording import listed
from evalconsole.engine.schema.agents import AgentSpec, Document, Tool, Variable
from evalconsole.formats.parsing.dumping import dump_yaml

AGENTS_LOCK = "agents"

# Sent with `agent`, `old` and `new`, so that later apps can follow. The sender is the type of what was renamed.
renamed = Signal()


def agent_create(*, spec: AgentSpec, team: str | None = None) -> Agent:
    """It is private to the `team` of that name; by default to its maker's, and with an empty name to its maker."""
    with audited("Created an agent", lock=AGENTS_LOCK):
        _refuse_taken_name(spec.name)
        refuse_unallowed_credentials(spec, None)
        agent = Agent.objects.create(name=spec.name, draft=spec)
        first_grant_create(agent=agent, team=team)
        return agent


def draft_save(*, agent: Agent, spec: AgentSpec, revision: int | None = None) -> None:
    """Replace the draft; given the `revision` that the caller read, only if nobody has changed it since."""
    with audited("Changed an agent's draft", agent, lock=AGENTS_LOCK):
        agent.refresh_from_db()
        if revision not in {None, agent.revision}:
            raise StaleError("Someone else changed this agent while you were editing it.", agent.revision)
        if spec.name != agent.name:
            _refuse_taken_name(spec.name)
        refuse_unallowed_credentials(spec, agent.draft)
        if spec != agent.draft:
            agent.name, agent.draft = spec.name, spec
            agent.revision += 1
            agent.save()


def part_save(*, agent: Agent, part: DraftPart, value: Any, revision: int) -> None:
    """Put one part into the draft as it now is, unless that part has changed since `revision_of` gave `revision`."""
    with audited("Changed an agent's draft", agent, note=f"Part: {part}.", lock=AGENTS_LOCK):
        agent.refresh_from_db()
        present = revision_of(part, agent.draft)
        if revision != present:
            did = "renamed or deleted" if part.of(agent.draft) is None else "changed"
            raise StaleError(f"Someone else {did} this while you had it open.", present)
        draft_save(agent=agent, spec=part.replaced(agent.draft, value), revision=agent.revision)
        if isinstance(part, Member) and isinstance(value, Variable) and part.name not in {"", value.name}:
            _follow_variable(agent, part.name, value.name)


def _follow_variable(agent: Agent, old: str, new: str) -> None:
    """A version keeps the old name, so an environment that points at one does too."""
    for environment in agent.environments.filter(version=None):
        if old in environment.variables:
            environment.variables = rekeyed(environment.variables, old, new)
            environment_save(environment=environment)
    renamed.send(Variable, agent=agent, old=old, new=new)


def tools_add(*, agent: Agent, tools: list[Tool]) -> None:
    with audited("Added tools", agent, note=listed(tool.name for tool in tools), lock=AGENTS_LOCK):
        agent.refresh_from_db()
        spec = agent.draft
        for tool in tools:
            spec = Member("tools").replaced(spec, tool)
        draft_save(agent=agent, spec=spec, revision=agent.revision)


def documents_add(*, agent: Agent, documents: list[Document]) -> None:
    with audited("Added documents", agent, note=listed(one.name for one in documents), lock=AGENTS_LOCK):
        agent.refresh_from_db()
        draft_save(agent=agent, spec=with_documents(agent.draft, documents), revision=agent.revision)


def variable_declare(*, agent: Agent, variable: Variable) -> None:
    """One that someone has declared meanwhile stays as it is."""
    with audited("Added a variable", agent, note=f"“{variable.name}”", lock=AGENTS_LOCK):
        agent.refresh_from_db()
        draft_save(agent=agent, spec=declare(agent.draft, Undeclared(variables=[variable])), revision=agent.revision)


def agent_delete(*, agent: Agent) -> None:
    """With everything that belongs to it. An environment holds on to its version only while it stays itself."""
    with audited("Deleted an agent", agent, lock=AGENTS_LOCK):
        agent.delete()


def agent_import(*, spec: AgentSpec, team: str | None = None) -> tuple[Agent, bool]:
    """Create the agent of this name, or replace its draft. Returns it, and whether it is new."""
    with audited("Imported an agent", lock=AGENTS_LOCK):
        agent = _visible().filter(name=spec.name).first()
        if agent is None:
            return agent_create(spec=without_masks(spec, None), team=team), True
        if isinstance(user := actor(), User):
            admit(user, EDITORS, "POST", {"agent_id": agent.pk})
        draft_save(agent=agent, spec=without_masks(spec, agent.draft))
        return agent, False


def version_create(*, agent: Agent, name: str, user: User, spec: AgentSpec | None = None) -> Version:
    """Of `spec`, or else of the draft."""
    with audited("Saved a version", lock=AGENTS_LOCK):
        if name.casefold() == DRAFT.casefold():
            raise RefusedError(f"A version cannot be named “{DRAFT}”.")
        if agent.versions.filter(name=name).exists():
            raise RefusedError(f"There is a version named “{name}” already.")
        return agent.versions.create(name=name, spec=spec or agent.draft, created_by=user.get_username())


def version_restore(*, version: Version, revision: int, user: User, save_draft_as: str = "") -> None:
    """Make the draft a copy of the version, with the agent's present name, credentials and rules."""
    agent = version.agent
    with audited("Restored a version", version, lock=AGENTS_LOCK):
        agent.refresh_from_db()
        if save_draft_as:
            version_create(agent=agent, name=save_draft_as, user=user)
        spec = agent_with_secrets_of(version.spec, agent.draft).model_copy(update={"name": agent.name})
        spec = spec.tested_as(agent.draft)
        draft_save(agent=agent, spec=spec, revision=revision)


def version_delete(*, version: Version) -> None:
    with audited("Deleted a version", version, lock=AGENTS_LOCK):
        if names := list(version.environment_set.values_list("name", flat=True)):
            raise RefusedError(
                f"“{version}” cannot be deleted while an environment uses it. Change or delete {listed(names)} first."
            )
        version.delete()


def environment_save(*, environment: Environment) -> None:
    """Add it, or store its changes if its `revision` is still the latest."""
    with audited("Changed an environment" if environment.pk else "Added an environment", environment, lock=AGENTS_LOCK):
        environments = environment.agent.environments
        if environment.name.casefold() == DRAFT.casefold():
            raise RefusedError(f"“{DRAFT}” is the default environment. Choose another name.")
        if environments.filter(name=environment.name).exclude(pk=environment.pk).exists():
            raise RefusedError(f"There is an environment named “{environment.name}” already.")
        if environment.version_id and not environment.agent.versions.filter(pk=environment.version_id).exists():
            raise RefusedError("That version has been deleted. Choose another.")
        if environment.pk:
            present = environments.filter(pk=environment.pk).first()
            if present is None:
                raise RefusedError("Someone else deleted this environment while you were editing it.")
            if present.revision != environment.revision:
                raise StaleError("Someone else changed this environment while you were editing it.", present.revision)
            if present.name != environment.name:
                renamed.send(Environment, agent=environment.agent, old=present.name, new=environment.name)
            environment.revision += 1
        environment.save()


def environment_delete(*, environment: Environment) -> None:
    with audited("Deleted an environment", environment, lock=AGENTS_LOCK):
        environment.delete()


def _visible() -> QuerySet[Agent]:
    return agents_for(user) if isinstance(user := actor(), User) else Agent.objects.all()


def _refuse_taken_name(name: str) -> None:
    """Names are unique across teams, or one team's new agent could change what another's `--agent NAME` means."""
    if _visible().filter(name=name).exists():
        raise RefusedError(f"There is an agent named “{name}” already.")
    if Agent.objects.filter(name=name).exists():
        raise RefusedError(f"The name “{name}” is not available. Choose another, or ask an admin.")


def agent_file_of(agent: Agent) -> tuple[str, str]:
    """Its name and text. Secrets are written as the mask, which an import reads as "keep the draft's own"."""
    name = f"{slugify(agent.name, allow_unicode=True) or 'agent'}.yaml"
    return name, dump_yaml(agent.draft.model_dump(mode="json", exclude_none=True))
