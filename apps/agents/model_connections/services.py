"""Changing and testing model connections."""

import asyncio

from django.conf import settings

from apps.accounts.audit import audited, emit
from apps.agents.model_connections.roles import environment_names_a_model
from apps.agents.models import ModelConnection
from apps.core.errors import RefusedError, StaleError
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.llm.trial import Trial, try_model
from evalconsole.engine.schema.model_config import ModelConfig, Provider
from evalconsole.engine.schema.settings import BUILT_IN_CHOICE

MODELS_LOCK = "model connections"


def connection_create(*, name: str, config: ModelConfig) -> ModelConnection:
    """The first one becomes the default, unless the environment names a model."""
    with audited("Connected a model", lock=MODELS_LOCK):
        if name.casefold() == BUILT_IN_CHOICE:
            raise RefusedError(f"“{BUILT_IN_CHOICE}” stands for the built-in judge and user. Choose another name.")
        if ModelConnection.objects.filter(name=name).exists():
            raise RefusedError(f"There is a model connection named “{name}” already.")
        is_default = not ModelConnection.objects.exists() and not environment_names_a_model()
        config = with_key(config, None).model_copy(update={"connection": name})
        return ModelConnection.objects.create(name=name, config=config, is_default=is_default)


def connection_save(
    *, connection: ModelConnection, config: ModelConfig, revision: int, remove_key: bool = False
) -> None:
    """A `config` without a key keeps the stored one, unless `remove_key`."""
    with audited("Changed a model connection", connection, lock=MODELS_LOCK):
        current = _current(connection)
        if revision != current.revision:
            raise StaleError("Someone else changed this connection while you were editing it.", current.revision)
        config = with_key(config, None if remove_key else current.config)
        config = config.model_copy(update={"connection": current.name})
        if config != current.config:
            current.config, current.revision = config, revision + 1
            current.save()


def connection_delete(*, connection: ModelConnection) -> None:
    with audited("Deleted a model connection", connection, lock=MODELS_LOCK):
        ModelConnection.objects.filter(pk=connection.pk).delete()


def default_set(*, connection: ModelConnection, is_default: bool) -> None:
    with audited(
        "Changed the default model" if is_default else "Cleared the default model", connection, lock=MODELS_LOCK
    ):
        current = _current(connection)
        if is_default:
            ModelConnection.objects.update(is_default=False)
        current.is_default = is_default
        current.save(update_fields=["is_default"])


def with_key(config: ModelConfig, stored: ModelConfig | None) -> ModelConfig:
    """`config` with its own key, or else the stored one, which goes only where it was saved to go."""
    if config.plain_key or config.default_credentials:
        return config
    optional = config.provider is Provider.OPENAI_COMPATIBLE
    if stored and stored.plain_key:
        if (stored.provider, stored.url) == (config.provider, config.url):
            return config.model_copy(update={"key": stored.key})
        raise RefusedError(
            "The stored key is sent only to the provider and address that it was saved with. Enter the key again"
            + (", or tick “Remove the stored key”." if optional else ".")
        )
    if not optional:
        raise RefusedError(f"{config.provider.label} needs a key. Enter one.")
    return config


def model_try(config: ModelConfig) -> Trial:
    async def attempt() -> Trial:
        async with Outbound(settings.OUTBOUND_HOSTS, patient=False) as http:
            return await try_model(config, http)

    emit("Tested a model connection", note=f"Model: {config.model}.")
    return asyncio.run(attempt())


def _current(connection: ModelConnection) -> ModelConnection:
    if current := ModelConnection.objects.filter(pk=connection.pk).first():
        return current
    raise RefusedError(f"Someone else has deleted “{connection}”.")
