"""The simulator's chats. Each turn is a request of its own, which takes the session up again."""

import asyncio
from dataclasses import dataclass
from datetime import timedelta
from uuid import uuid4

from django.conf import settings
from django.db.models import Q
from django.db.models.functions import Now
from django.utils import timezone

from apps.accounts.audit import audited
from apps.accounts.models import User
from apps.agents.speech import speech_server
from apps.agents.targets import DRAFT_KEY, Target
from apps.conversations.models import Source, StoredConversation
from apps.conversations.services import CONTENT_FIELDS, conversations_lock, fill, id_digest, redaction_of
from apps.conversations.signals import conversations_changed
from apps.conversations.transcripts import Prepared, Transcript, is_dropped_image
from apps.core.database import writing
from apps.core.errors import RefusedError
from apps.core.secrets import seal, unseal
from evalconsole.engine.common import limits
from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.faults import BlockedError, FaultError
from evalconsole.engine.connectors import capabilities_of, connector_for
from evalconsole.engine.connectors.base import Capability, Connector, SessionStart, ToolFake, TurnError
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.redaction import Masks, restore
from evalconsole.engine.schema.audio.spoken import Clip
from evalconsole.engine.schema.audio.wav import wav_around
from evalconsole.engine.schema.conversation import Turn, UserInput
from evalconsole.engine.schema.raw import RawExchange
from evalconsole.engine.schema.run_setup import AgentSetup
from evalconsole.engine.schema.usage import Spending, Spent, metering

_EXTRA_SECONDS = 180  # beyond the agent's limit for one call: a turn may make several, and wait out rate limits
_NO_IMAGE = UserInput(text="(The user sent an image, which was not kept.)")


@dataclass(frozen=True)
class Sending:
    user_input: UserInput
    variables: JsonObject  # those that the user has changed
    tool_fakes: bool
    turns_seen: int  # by the page that sends it


def new_chat(target: Target, key: str, user: User) -> StoredConversation:
    """Not stored until it holds something."""
    conversation_id = str(uuid4())
    return StoredConversation(
        agent=target.agent,
        source=Source.SIMULATOR,
        conversation_id=conversation_id,
        id_digest=id_digest(conversation_id),
        created_by=user.get_username(),
        has_own_time=True,
        target_key=key,
        version_name=target.version_name,
        environment_name=target.environment_name,
        transcript=Transcript(),
    )


def chat_open(*, chat: StoredConversation, transcript: Transcript) -> Masks:
    """Store a new chat whose first turns happened elsewhere."""
    agent = Target.of(chat.agent, chat.target_key).setup().agent
    if transcript.history and Capability.HISTORY not in capabilities_of(agent):
        hint = " If it can, add “history” to what its webhook supports." if agent.connector.type == "webhook" else ""
        raise RefusedError(
            f"“{chat.agent}” cannot be given earlier turns, so a chat cannot begin in the middle of a conversation."
            f"{hint} Otherwise, start a new conversation in the simulator and send those turns yourself."
        )
    chat.given_turns = len(transcript.turns)
    # The session that they happened in has moved on since, so it must not be resumed.
    turns = [turn.model_copy(update={"session": None, "speech": [], "first_audio": None}) for turn in transcript.turns]
    return _store(chat, transcript.model_copy(update={"turns": turns}), Masks())


def chat_from_history(*, conversation: StoredConversation, user: User) -> tuple[StoredConversation, Masks]:
    """A chat goes on as it is; any other conversation is copied into a new chat with the draft."""
    if conversation.is_chat:
        return conversation, Masks()
    chat = new_chat(Target(conversation.agent), DRAFT_KEY, user)
    chat.redacted = conversation.redacted
    return chat, chat_open(chat=chat, transcript=Transcript(turns=conversation.transcript.turns))


def chat_send(
    *,
    chat: StoredConversation,
    sending: Sending,
    masks: Masks,
    raw: list[RawExchange] | None = None,
    voice: list[Clip] | None = None,
) -> Masks:
    """Add one answered turn. If there is none, raise `RefusedError` with the cause: the chat is then as it was.

    Either way `raw` gets the turn's exchanges. They are not stored, since redaction could not mask them reliably.
    Nor is the reply to a spoken turn, which `voice` gets.
    """
    raw = [] if raw is None else raw
    setup = Target.of(chat.agent, chat.target_key).setup()
    _refuse_impossible(chat, sending, setup)
    real = restore(chat.transcript, masks)
    typed = restore(Turn(inputs=[sending.user_input], variables=sending.variables), masks)
    typed.inputs[0].audio = sending.user_input.audio
    variables = real.variables_over(setup.agent.defaults | setup.variables) | typed.variables
    own_fakes = [ToolFake(name=tool.name, **dict(fake)) for tool in setup.agent.tools for fake in tool.fakes]
    fakes = real.fakes + own_fakes if sending.tool_fakes else None
    seconds = setup.agent.timeout + _EXTRA_SECONDS

    _claim(chat, seconds + 10)
    spending: Spending = {}
    try:
        with metering(spending):
            turn = asyncio.run(_ask(setup, _opening(real), typed.inputs[0], variables, fakes, seconds))
        raw += turn.raw
        if voice is not None:
            voice += filter(None, [spoken_reply(turn)])
        chat.tool_fakes = sending.tool_fakes
        later: dict[str, object] = {
            "turns": [*real.turns, as_written(turn)],
            "prepared": Prepared(inputs=real.prepared.inputs[1:]),
        }
        began = {"defaults": setup.agent.defaults | setup.variables} if real.defaults is None else {}
        return _store(chat, real.model_copy(update=later | began), masks)
    except (FaultError, BlockedError) as error:
        raw += error.raw if isinstance(error, TurnError) else []
        raise RefusedError(str(error)) from None
    finally:
        _release(chat, spending)


def sealed_masks(chat: StoredConversation, masks: Masks) -> str:
    """For the page to hold: the only place where a live chat's masked values are kept."""
    return seal(f"{chat.id_digest} {masks.model_dump_json()}") if masks.values else ""


def unsealed_masks(chat: StoredConversation, token: str) -> Masks:
    owner, _, masks = (unseal(token) if token and token.isascii() else "").partition(" ")
    return Masks.model_validate_json(masks) if owner == chat.id_digest else Masks()


def _refuse_impossible(chat: StoredConversation, sending: Sending, setup: AgentSetup) -> None:
    if chat.transcript.ended:
        raise RefusedError("The agent has ended this session. Start a new conversation.")
    if sending.turns_seen != chat.turn_count:
        raise RefusedError("This chat went on in another tab, so this was not sent. Read the new turns, then retry.")
    if chat.turn_count >= limits.TURNS_PER_CASE:
        raise RefusedError(f"This chat has reached the limit of {limits.TURNS_PER_CASE} turns. Start a new one.")
    if sending.tool_fakes and Capability.TOOL_FAKES not in capabilities_of(setup.agent):
        raise RefusedError("This agent cannot fake its tools, so this was not sent. Switch tool fakes off.")


def _opening(real: Transcript) -> SessionStart:
    history = [_NO_IMAGE if is_dropped_image(item) else item for item in real.history]
    return SessionStart(history=history, start=real.start, resume=real.turns[-1].session if real.turns else None)


async def _ask(
    setup: AgentSetup,
    opening: SessionStart,
    user_input: UserInput,
    variables: JsonObject,
    fakes: list[ToolFake] | None,
    seconds: float,
) -> Turn:
    try:
        async with (
            asyncio.timeout(seconds),
            Outbound(settings.OUTBOUND_HOSTS) as http,
            chat_connector(setup, http, spoken=bool(user_input.audio)).session(opening) as session,
        ):
            return await session.send(user_input, variables, fakes)
    except TimeoutError:
        raise RefusedError(f"The agent did not finish its turn within {seconds:g} s.") from None


def _claim(chat: StoredConversation, seconds: float) -> None:
    """Only one tab at a time may wait for the agent."""
    if chat.pk is None:
        return
    free = Q(busy_until=None) | Q(busy_until__lt=Now())
    with writing():
        unmoved = StoredConversation.objects.filter(free, pk=chat.pk, turn_count=chat.turn_count)
        if not unmoved.update(busy_until=Now() + timedelta(seconds=seconds)):
            raise RefusedError("The agent is answering another message of this chat, so this was not sent. Retry soon.")


def _store(chat: StoredConversation, transcript: Transcript, masks: Masks) -> Masks:
    with audited("Continued a chat" if chat.pk else "Started a chat", chat, lock=conversations_lock(chat.agent_id)):
        if chat.pk and not StoredConversation.objects.filter(pk=chat.pk, turn_count=chat.turn_count).exists():
            raise RefusedError("This chat was deleted while the agent was answering. Start a new conversation.")
        masks = fill(chat, transcript, redaction_of(chat.agent), masks)
        chat.updated_at = timezone.now()
        chat.save(update_fields=[*CONTENT_FIELDS, "updated_at", "tool_fakes"] if chat.pk else None)
        conversations_changed.send(StoredConversation, agent=chat.agent, conversations=[chat], only_masked=False)
    return masks


def _release(chat: StoredConversation, spending: Spending) -> None:
    """A turn that failed has used its tokens all the same."""
    with writing():
        rows = StoredConversation.objects.filter(pk=chat.pk)
        earlier = rows.values_list("spending", flat=True).first() or {}
        chat.spending = earlier | {role: earlier.get(role, Spent()) + spent for role, spent in spending.items()}
        rows.update(busy_until=None, spending=chat.spending)


def chat_connector(setup: AgentSetup, http: Outbound, *, spoken: bool) -> Connector:
    if not spoken:  # an agent that takes audio might answer with nothing to read
        takes_audio = Capability.AUDIO in capabilities_of(setup.agent)
        return connector_for(setup.model_copy(update={"modality": "text"}) if takes_audio else setup, http)
    from evalconsole.engine.audio.calls import SpokenConnector  # its libraries are slow to load

    setup = setup.model_copy(update={"modality": "audio", "speech": speech_server()})
    return SpokenConnector(connector_for(setup, http), setup, http)


def as_written(turn: Turn) -> Turn:
    """With the words that were heard of the user as its message."""
    heard = next((one.heard for one in turn.speech if one.speaker == "user" and one.heard), None)
    inputs = [UserInput(text=heard)] if heard else turn.inputs
    return turn.model_copy(update={"inputs": inputs, "speech": [], "first_audio": None})


def spoken_reply(turn: Turn) -> Clip | None:
    pcm = b"".join(one.pcm for one in turn.speech if one.speaker == "agent")
    return Clip.of(wav_around(pcm)) if pcm else None
