from collections.abc import Iterator, Sequence
from typing import TypeVar

from pydantic import SecretStr

from evalconsole.engine.common.base import MASK, Model
from evalconsole.engine.schema.agents import AgentSpec

M = TypeVar("M", bound=Model)

SECRET_FIELDS = ("headers", "signing_secret", "key")
OWN_CREDENTIALS = "default_credentials"  # the switch that sends the server's Google credentials in place of a key
ADDRESS_FIELDS = ("url", "provider")  # the fields that decide where a secret is sent


def with_secrets_of(config: M, current: Model | None) -> M:
    """`config` with the secrets of `current`, but only if both have the same address and provider."""
    if not _same_address(config, current):
        return config
    names = [*SECRET_FIELDS, OWN_CREDENTIALS] if getattr(config, "has_usual_address", False) else SECRET_FIELDS
    return config.model_copy(update={name: getattr(current, name) for name in names if hasattr(config, name)})


def secrets_in(config: Model) -> Iterator[tuple[str, SecretStr]]:
    """Each secret of a connector or a tool's action, with what people call it."""
    for name, value in config:
        if isinstance(value, SecretStr):
            yield name.replace("_", " "), value
        elif name == "headers":
            yield from ((f"header “{header}”", secret) for header, secret in value.items())


def without_masks(spec: AgentSpec, draft: AgentSpec | None) -> AgentSpec:
    """A downloaded file has the mask in place of each secret: take the draft's for that address, or leave it empty."""
    actions = {tool.name: tool.action for tool in (draft.tools if draft else []) if tool.action}
    spec = spec.model_copy(deep=True)
    _unmask(spec.connector, [draft.connector] if draft else [])
    for tool in spec.tools:
        if tool.action:
            _unmask(tool.action, [actions.get(tool.name), *actions.values()])
    return spec


def _unmask(config: Model, candidates: Sequence[Model | None]) -> None:
    sources = [one for one in candidates if _same_address(config, one)]
    for name, value in list(config):
        if isinstance(value, SecretStr):
            setattr(config, name, _real(value, [getattr(source, name) for source in sources]))
        elif name == "headers":
            for header, secret in value.items():
                value[header] = _real(secret, [getattr(source, name).get(header) for source in sources])


def _real(secret: SecretStr, known: list[SecretStr | None]) -> SecretStr:
    return next(filter(None, known), SecretStr("")) if secret.get_secret_value() == MASK else secret


def _same_address(config: Model, other: Model | None) -> bool:
    return type(other) is type(config) and all(
        getattr(other, name, None) == getattr(config, name, None) for name in ADDRESS_FIELDS
    )
