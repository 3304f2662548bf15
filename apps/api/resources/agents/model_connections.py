from pydantic import Field

from apps.agents.model_connections.services import (
    connection_create,
    connection_delete,
    connection_save,
    default_set,
    model_try,
)
from apps.agents.models import ModelConnection
from apps.api.operations import operation
from apps.api.shapes import Page, Paging, Revision, Shown, page_of
from evalconsole.engine.common.base import MASK, Model, Name
from evalconsole.engine.schema.model_config import ModelConfig


class ConnectionRow(Shown):
    id: int
    name: str
    config: ModelConfig = Field(description="Its `key` is the mask if one is stored, and is never given out.")
    is_default: bool
    revision: int


class NewConnection(Model):
    name: Name
    config: ModelConfig


class ConnectionChange(Model):
    revision: Revision
    config: ModelConfig
    remove_key: bool = False


class Attempt(Shown):
    works: bool
    message: str
    way_out: str
    seconds: float


class ModelTrial(Shown):
    structured_reply: Attempt
    tool_call: Attempt | None = Field(description="Null: not tried, as it would have failed in the same way.")


@operation("GET", "models/")
def list_models(query: Paging) -> Page[ConnectionRow]:
    return page_of(ModelConnection.objects.all(), query, ConnectionRow.model_validate)


@operation("POST", "models/", status=201)
def connect_model(body: NewConnection) -> ConnectionRow:
    """The first one becomes the default, unless the server's environment names a model."""
    return get_model(connection_create(name=body.name, config=_without_mask(body.config)))


@operation("GET", "models/{model_id}/")
def get_model(model: ModelConnection) -> ConnectionRow:
    return ConnectionRow.model_validate(model)


@operation("PUT", "models/{model_id}/")
def replace_model(model: ModelConnection, body: ConnectionChange) -> ConnectionRow:
    """With no key or a masked one, the stored key is kept, but only for the same provider and address."""
    config = _without_mask(body.config)
    connection_save(connection=model, config=config, revision=body.revision, remove_key=body.remove_key)
    model.refresh_from_db()
    return get_model(model)


@operation("DELETE", "models/{model_id}/")
def delete_model(model: ModelConnection) -> None:
    connection_delete(connection=model)


@operation("PUT", "models/{model_id}/default/")
def make_default_model(model: ModelConnection) -> None:
    default_set(connection=model, is_default=True)


@operation("DELETE", "models/{model_id}/default/")
def clear_default_model(model: ModelConnection) -> None:
    default_set(connection=model, is_default=False)


@operation("POST", "models/{model_id}/probe/")
def probe_model(model: ModelConnection) -> ModelTrial:
    """Ask the model for a structured reply and for a tool call."""
    return ModelTrial.model_validate(model_try(model.config))


def _without_mask(config: ModelConfig) -> ModelConfig:
    return config.model_copy(update={"key": None}) if config.plain_key == MASK else config
