"""A chat's turn from the microphone. The chat keeps its words, and never its sound."""

from apps.agents.speech import speech_server
from evalconsole.engine.connectors import capabilities_of, connector_for
from evalconsole.engine.connectors.base import Capability, Connector
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.schema.audio.spoken import Clip
from evalconsole.engine.schema.audio.wav import wav_around
from evalconsole.engine.schema.conversation import Turn, UserInput
from evalconsole.engine.schema.run_setup import AgentSetup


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
