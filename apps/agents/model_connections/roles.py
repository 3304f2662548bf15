import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from django.conf import settings
from pydantic import ValidationError

from apps.agents.models import ModelConnection
from apps.core.errors import RefusedError
from evalconsole.engine.common.faults import BlockedError, FaultError, Party
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.judges import Options
from evalconsole.engine.llm import ChatModel, chat_model_for
from evalconsole.engine.schema.model_config import ModelConfig
from evalconsole.engine.schema.settings import BUILT_IN_CHOICE

T = TypeVar("T")


def model_chosen(choice: str | None) -> ModelConfig | None:
    """The connection of that name; without a choice the install's default. `None`: the built-in judge or user."""
    if choice == BUILT_IN_CHOICE:
        return None
    if not choice:
        return default_model()
    if connection := ModelConnection.objects.filter(name=choice).first():
        return connection.config
    raise RefusedError(f"There is no model connection named “{choice}”. Add it under Models, or choose another.")


def is_built_in(choice: str | None) -> bool:
    if choice:
        return choice == BUILT_IN_CHOICE
    return not environment_names_a_model() and not ModelConnection.objects.filter(is_default=True).exists()


def consult(config: ModelConfig, question: Callable[[ChatModel], Awaitable[T]]) -> T:
    """Put a question to the helper's model and wait. Never call this inside a transaction."""

    async def ask() -> T:
        async with Outbound(settings.OUTBOUND_HOSTS) as http:
            return await question(chat_model_for(config, http, Party.CONSOLE))

    try:
        return asyncio.run(ask())
    except (FaultError, BlockedError) as error:
        raise RefusedError(str(error)) from error


def judge_options() -> Options:
    """For the built-in judge and the local model."""
    return Options(settings.JUDGE_FOLDER, settings.JUDGE_CACHE, settings.LOCAL_MODEL)


def model_names() -> list[str]:
    return list(ModelConnection.objects.values_list("name", flat=True))


def default_model() -> ModelConfig | None:
    """The connection that is marked as the default, or else the model that the environment names."""
    connection = ModelConnection.objects.filter(is_default=True).first()
    return connection.config if connection else model_from_environment()


def environment_names_a_model() -> bool:
    return bool(settings.DEFAULT_MODEL or settings.DEFAULT_MODEL_URL)


def model_from_environment() -> ModelConfig | None:
    if not environment_names_a_model():
        return None
    try:
        return ModelConfig.model_validate(
            {
                "model": settings.DEFAULT_MODEL,
                "url": settings.DEFAULT_MODEL_URL,
                "key": settings.DEFAULT_MODEL_KEY or None,
                "concurrency": settings.DEFAULT_MODEL_CONCURRENCY,
            }
        )
    except ValidationError:
        raise RefusedError(
            "The default model needs both EVALCONSOLE_MODEL, its name, and EVALCONSOLE_MODEL_URL, an address such as "
            "http://127.0.0.1:11434/v1. Unset both to use the built-in judge."
        ) from None
