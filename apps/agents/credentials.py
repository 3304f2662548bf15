from collections.abc import Iterator, Sequence
from typing import TypeVar

from pydantic import SecretStr

from apps.accounts.audit import actor
from apps.accounts.models import User
from apps.core.errors import ForbiddenError
from evalconsole.engine.common.base import MASK, Model, is_credential
from evalconsole.engine.schema.agents import AgentSpec

M = TypeVar("M", bound=Model)

SECRET_FIELDS = ("headers", "signing_secret", "key")
OWN_CREDENTIALS = "default_credentials"  # the switch that sends the server's Google credentials in place of a key
ADDRESS_FIELDS = ("url", "provider")  # the fields that decide where a secret is sent


def with_secrets_of(config: M, current: Model | None) -> M:
    """`config` with the credentials of `current`, if both have the same address and provider. The rest is frozen."""
    if not _same_address(config, current):
        return config
    names = ["signing_secret", "key", *[OWN_CREDENTIALS] * getattr(config, "has_usual_address", False)]
    present = {name: getattr(current, name) for name in names if hasattr(config, name)}
    if hasattr(config, "headers"):
        rotated = {name: value for name, value in getattr(current, "headers", {}).items() if is_credential(name)}
        replaced = set(map(str.lower, rotated))
        kept = {name: value for name, value in config.headers.items() if name.lower() not in replaced}
        present["headers"] = kept | rotated
    return config.model_copy(update=present)


def agent_with_secrets_of(spec: AgentSpec, current: AgentSpec) -> AgentSpec:
    """For its connector and its tools."""
    actions = {tool.name: tool.action for tool in current.tools}
    tools = [
        tool.model_copy(update={"action": tool.action and with_secrets_of(tool.action, actions.get(tool.name))})
        for tool in spec.tools
    ]
    return spec.model_copy(update={"connector": with_secrets_of(spec.connector, current.connector), "tools": tools})


def refuse_unallowed_credentials(spec: AgentSpec, saved: AgentSpec | None) -> None:
    """Whoever may not use the server's credentials can still run an agent as someone who may has set it up."""
    is_new_use = getattr(spec.connector, OWN_CREDENTIALS, False) and not (saved and saved.connector == spec.connector)
    if is_new_use and isinstance(user := actor(), User) and not user.may_use_server_credentials:
        raise ForbiddenError(
            "You may not use this server's Google credentials. Give a key, or ask an admin to allow it under People."
        )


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
