from pydantic import Field

from apps.accounts.models import User
from apps.agents.models import Agent
from apps.agents.speech import uploaded_clip
from apps.agents.targets import DRAFT_KEY, Target
from apps.api.operations import operation
from apps.api.shapes import TargetKey
from apps.conversations.chats import Sending, chat_from_history, chat_send, new_chat, sealed_masks, unsealed_masks
from apps.conversations.models import StoredConversation
from apps.core.errors import RefusedError
from apps.runs.models import Result
from apps.runs.services.chats import chat_from_result
from evalconsole.engine.common.base import JsonObject, Model
from evalconsole.engine.redaction import Masks
from evalconsole.engine.schema.audio.spoken import Clip
from evalconsole.engine.schema.conversation import Turn, UserInput


class Saying(Model):
    input: UserInput
    variables: JsonObject = Field(default={}, description="Those to change before this turn.")
    tool_fakes: bool = False
    recording: Clip | None = Field(default=None, description="Speech to send. `input` must then be an empty text.")


class FirstTurn(Saying):
    target: TargetKey = DRAFT_KEY


class NextTurn(Saying):
    turn_count: int = Field(ge=0, description="From the last reply, so that nothing is sent twice.")
    masks: str = Field(default="", description="From the last reply.")


class AnsweredTurn(Model):
    conversation_id: int
    turn_count: int
    turn: Turn
    masks: str = Field(description="With redaction on, the masked values, encrypted. The server does not keep them.")


class OpenedChat(Model):
    conversation_id: int
    turn_count: int
    version_name: str
    tool_fakes: bool
    inputs: list[UserInput] = Field(description="What was sent next, in the result.")
    variables: JsonObject = Field(description="What they were then.")
    masks: str


@operation("POST", "agents/{agent_id}/chats/", status=201, tool=True)
def start_chat(agent: Agent, body: FirstTurn, user: User) -> AnsweredTurn:
    """Send the agent a first turn, and wait for its answer. The chat is kept in the history."""
    return _send(new_chat(Target.of(agent, body.target), body.target, user), body, turns_seen=0, masks="")


@operation("POST", "conversations/{conversation_id}/turns/", status=201, tool=True)
def continue_chat(conversation: StoredConversation, body: NextTurn) -> AnsweredTurn:
    """Send a chat's next turn, and wait for the answer."""
    if not conversation.is_chat:
        raise RefusedError("This conversation happened elsewhere. Only a chat can be continued.")
    return _send(conversation, body, turns_seen=body.turn_count, masks=body.masks)


@operation("POST", "results/{result_id}/turns/{number}/chat/", status=201, tool=True)
def open_turn_in_chat(result: Result, number: int, user: User) -> OpenedChat:
    """Begin a chat that holds what came before this turn of a result. `continue_chat` sends the turn."""
    return _opened(*chat_from_result(result=result, number=number, user=user))


@operation("POST", "conversations/{conversation_id}/chat/", status=201)
def open_conversation_in_chat(conversation: StoredConversation, user: User) -> OpenedChat:
    """Go on with the draft from where a conversation that happened elsewhere ended."""
    return _opened(*chat_from_history(conversation=conversation, user=user))


def _opened(chat: StoredConversation, masks: Masks) -> OpenedChat:
    return OpenedChat(
        conversation_id=chat.pk,
        turn_count=chat.turn_count,
        version_name=chat.version_name,
        tool_fakes=chat.tool_fakes,
        inputs=chat.transcript.prepared.inputs,
        variables=chat.transcript.prepared.variables or {},
        masks=sealed_masks(chat, masks),
    )


def _send(chat: StoredConversation, saying: Saying, *, turns_seen: int, masks: str) -> AnsweredTurn:
    if saying.recording and saying.input.text != "":
        raise RefusedError("With a recording, the input must be an empty text: its words are taken from the sound.")
    user_input = saying.input.model_copy(update={"audio": saying.recording and uploaded_clip(saying.recording.wav)})
    sending = Sending(user_input, saying.variables, saying.tool_fakes, turns_seen)
    sealed = sealed_masks(chat, chat_send(chat=chat, sending=sending, masks=unsealed_masks(chat, masks)))
    turn = chat.transcript.turns[-1]
    return AnsweredTurn(conversation_id=chat.pk, turn_count=chat.turn_count, turn=turn, masks=sealed)
