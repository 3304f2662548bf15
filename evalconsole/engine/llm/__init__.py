"""Language models: one interface, and a module for each kind of server."""

from evalconsole.engine.common.faults import Party
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.llm.base import ChatModel
from evalconsole.engine.llm.chat_completions.model import ChatCompletionsModel
from evalconsole.engine.llm.server import ModelServer
from evalconsole.engine.schema.model_config import ModelConfig, Provider
from evalconsole.engine.schema.usage import Role

__all__ = ["ChatModel", "chat_model_for"]

_ROLES: dict[Party, Role] = {Party.CONNECTION: "agent", Party.SIMULATED_USER: "user", Party.JUDGE: "judge"}


def chat_model_for(config: ModelConfig, http: Outbound, party: Party, *, role: Role | None = None) -> ChatModel:
    """`party` is the part that the model plays, and so who is at fault when a call fails.

    Its tokens are counted for `role`, which without being given follows from the party.
    """
    server = ModelServer(config, http, party, role or _ROLES.get(party, "helper"))
    if config.provider is Provider.OPENAI_COMPATIBLE:
        return ChatCompletionsModel(server)
    from evalconsole.engine.llm.native.model import NativeModel  # takes seconds to import

    return NativeModel(server)
