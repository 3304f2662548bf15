"""The personas that an agent's simulated users can play."""

from collections.abc import Sequence

from apps.accounts.audit import audited
from apps.agents.models import Agent
from apps.agents.services import renamed
from apps.cases.models import OwnPersona
from apps.core.database import BATCH, writing
from apps.core.errors import RefusedError, StaleError
from evalconsole.engine.common.wording import listed
from evalconsole.engine.schema.personas import BUILT_IN_PERSONAS, Persona


def own_personas(agent: Agent) -> list[Persona]:
    return [one.definition for one in agent.personas.all()]


def personas_on_offer(agent: Agent) -> list[Persona]:
    """The agent's own, then the built-in ones whose names they have not taken."""
    own = own_personas(agent)
    taken = {persona.name for persona in own}
    return own + [persona for persona in BUILT_IN_PERSONAS if persona.name not in taken]


def personas_to_draw(agent: Agent) -> list[Persona]:
    return own_personas(agent) or BUILT_IN_PERSONAS


def personas_named(agent: Agent, names: Sequence[str]) -> list[Persona]:
    on_offer = {persona.name: persona for persona in personas_on_offer(agent)}
    if unknown := [name for name in names if name not in on_offer]:
        raise RefusedError(f"There is no persona named {listed(unknown)}. There are {listed(list(on_offer), most=20)}.")
    return [on_offer[name] for name in dict.fromkeys(names)]


def personas_import(*, agent: Agent, personas: Sequence[Persona]) -> int:
    """Add those whose names are new, and return how many that was."""
    with writing(lock=_lock(agent)):
        taken, new = set(agent.personas.values_list("name", flat=True)), []
        for persona in personas:
            if persona.name not in taken:
                taken.add(persona.name)
                new.append(OwnPersona(agent=agent, definition=persona, name=persona.name))
        OwnPersona.objects.bulk_create(new, BATCH)
    return len(new)


def persona_save(*, agent: Agent, persona: Persona, replacing: OwnPersona | None = None, revision: int = 0) -> None:
    with audited("Changed a persona" if replacing else "Added a persona", lock=_lock(agent)) as event:
        # One that was deleted meanwhile is saved as new.
        row = agent.personas.filter(pk=replacing.pk if replacing else 0).first() or OwnPersona(agent=agent, revision=0)
        if row.pk and row.revision != revision:
            raise StaleError("Someone else changed this persona while you were editing it.", row.revision)
        if agent.personas.filter(name=persona.name).exclude(pk=row.pk or 0).exists():
            raise RefusedError(f"There is a persona named “{persona.name}” already. Choose another name.")
        if row.pk and row.name != persona.name:
            renamed.send(Persona, agent=agent, old=row.name, new=persona.name)
        row.definition, row.name, row.revision = persona, persona.name, row.revision + 1
        row.save()
        event.concerns(row)


def persona_delete(*, persona: OwnPersona) -> None:
    """Results keep their own copies."""
    with audited("Deleted a persona", persona, lock=_lock(persona.agent)):
        persona.delete()


def _lock(agent: Agent) -> str:
    return f"personas of {agent.pk}"
