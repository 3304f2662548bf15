"""pydantic-ai's models, set up to write requests and read replies but to send nothing themselves.

Each request goes to `sender`, which adds the key and uses the console's outbound client. The libraries get a stand-in
key, which also keeps them from looking for one in the environment.
"""

import os
import warnings
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Any, cast

import httpx2
from pydantic_ai.models import Model
from pydantic_ai.settings import ModelSettings

from evalconsole.engine.llm.server import TIMEOUT
from evalconsole.engine.schema.model_config import ModelConfig, Provider

os.environ.setdefault("PYDANTIC_AI_NO_BANNER", "1")
os.environ.setdefault("PYDANTIC_AI_NO_VERSION_CHECK", "1")

sender: ContextVar[Callable[[httpx2.Request], Awaitable[httpx2.Response]]] = ContextVar("sender")

_STAND_IN_KEY = "added-on-sending"
_OWN_SETTINGS: dict[Provider, dict[str, Any]] = {
    Provider.OPENAI: {"openai_store": False},
    Provider.OPENAI_COMPATIBLE: {"openai_store": False},
    Provider.ANTHROPIC: {"max_tokens": 16_000},  # it requires a limit, which reasoning counts towards
}


class _Transport(httpx2.AsyncBaseTransport):
    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        return await sender.get()(request)


def settings_for(provider: Provider) -> ModelSettings:
    return cast(ModelSettings, {"max_retries": 0, "timeout": TIMEOUT, **_OWN_SETTINGS.get(provider, {})})


def library_model(config: ModelConfig) -> Model:
    """Imports only the provider's own library, as each takes a second or so."""
    client = httpx2.AsyncClient(transport=_Transport(), timeout=TIMEOUT, trust_env=False)
    route: dict[str, Any] = {"base_url": config.url, "http_client": client}
    if config.provider in {Provider.OPENAI, Provider.OPENAI_COMPATIBLE}:
        from pydantic_ai.models.openai import OpenAIResponsesModel
        from pydantic_ai.providers.openai import OpenAIProvider

        return OpenAIResponsesModel(config.model, provider=OpenAIProvider(api_key=_STAND_IN_KEY, **route))
    if config.provider is Provider.ANTHROPIC:
        from pydantic_ai.models.anthropic import AnthropicModel, AnthropicStaleThinkingBlockWarning
        from pydantic_ai.providers.anthropic import AnthropicProvider

        # It advises against changing the system prompt, which every hand-off has to do.
        warnings.simplefilter("ignore", AnthropicStaleThinkingBlockWarning)
        route["base_url"] = config.url.rstrip("/").removesuffix("/v1")  # the library adds it
        return AnthropicModel(config.model, provider=AnthropicProvider(api_key=_STAND_IN_KEY, **route))

    from google.oauth2.credentials import Credentials
    from pydantic_ai.models.google import GoogleModel
    from pydantic_ai.providers.google import GoogleProvider
    from pydantic_ai.providers.google_cloud import GoogleCloudProvider

    if config.provider is Provider.GEMINI:
        return GoogleModel(config.model, provider=GoogleProvider(api_key=_STAND_IN_KEY, **route))
    credentials = Credentials(_STAND_IN_KEY)  # type: ignore[no-untyped-call]
    cloud = GoogleCloudProvider(
        credentials=credentials, project=config.project, location=config.location or "global", **route
    )
    return GoogleModel(config.model, provider=cloud)
