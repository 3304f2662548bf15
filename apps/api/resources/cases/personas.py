from apps.agents.models import Agent
from apps.api.operations import operation
from apps.api.shapes import Page, Paging, Revision, Shown, page_of
from apps.cases.models import OwnPersona
from apps.cases.personas import persona_delete, persona_save
from evalconsole.engine.common.base import Model
from evalconsole.engine.schema.personas import BUILT_IN_PERSONAS, Persona


class PersonaChange(Shown):
    revision: Revision
    definition: Persona


class PersonaRow(PersonaChange):
    id: int
    agent_id: int


class BuiltInPersonas(Model):
    items: list[Persona]


@operation("GET", "personas/built-in/")
def list_built_in_personas() -> BuiltInPersonas:
    """Every agent's runs can name these."""
    return BuiltInPersonas(items=BUILT_IN_PERSONAS)


@operation("GET", "agents/{agent_id}/personas/")
def list_personas(agent: Agent, query: Paging) -> Page[PersonaRow]:
    """The agent's own."""
    return page_of(agent.personas.all(), query, PersonaRow.model_validate)


@operation("POST", "agents/{agent_id}/personas/", status=201)
def create_persona(agent: Agent, body: Persona) -> PersonaRow:
    persona_save(agent=agent, persona=body)
    return get_persona(agent.personas.get(name=body.name))


@operation("GET", "personas/{persona_id}/")
def get_persona(persona: OwnPersona) -> PersonaRow:
    return PersonaRow.model_validate(persona)


@operation("PUT", "personas/{persona_id}/")
def replace_persona(persona: OwnPersona, body: PersonaChange) -> PersonaRow:
    persona_save(agent=persona.agent, persona=body.definition, replacing=persona, revision=body.revision)
    return get_persona(persona.agent.personas.get(name=body.definition.name))


@operation("DELETE", "personas/{persona_id}/")
def delete_persona(persona: OwnPersona) -> None:
    persona_delete(persona=persona)
