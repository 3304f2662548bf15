"""Who the simulated user is."""

from pydantic import Field

from evalconsole.engine.common.base import Model, Name
from evalconsole.engine.schema.audio.config import Noise, NoiseLevel, Voice


class Persona(Model):
    name: Name
    personality: str = ""
    context: str = ""
    voice: Voice = Field(default_factory=Voice, exclude_if=lambda voice: voice.is_usual)


BUILT_IN_PERSONAS = [
    Persona(
        name="Cooperative",
        personality="Polite and clear. Answers each question directly, in a full sentence.",
        context="Has every detail to hand and is in no hurry.",
    ),
    Persona(
        name="Impatient",
        personality="Curt. Writes a few words at a time, skips courtesies, and complains when asked anything twice.",
        context="Is typing on a phone, a few minutes before a meeting.",
        voice=Voice(rate=1.2, noise=Noise.TRAFFIC, noise_level=NoiseLevel.QUIET),
    ),
    Persona(
        name="Vague",
        personality="Opens with a general remark instead of a request. Gives one detail at a time, and only if asked.",
        context="Has not thought it through, and does not know the proper terms.",
    ),
    Persona(
        name="Non-native speaker",
        personality="Uses simple words, with slips of grammar and spelling. Asks what a long or idiomatic reply means.",
        context="Began learning the language of the conversation a year ago.",
        voice=Voice(rate=0.85),
    ),
    Persona(
        name="Changes their mind",
        personality="First gives one detail differently, then corrects it to the real one a message or two later.",
        context="Is still weighing the options while chatting.",
    ),
    Persona(
        name="Frustrated",
        personality="Annoyed and blunt, but never abusive. Calms down once there is real progress.",
        context="Tried to get this done yesterday and got nowhere.",
    ),
    Persona(
        name="Talkative",
        personality="Friendly and long-winded. Buries the request and several details at once among asides.",
        context="Has time to spare, and enjoys a chat.",
        voice=Voice(noise=Noise.CAFE, noise_level=NoiseLevel.QUIET),
    ),
    Persona(
        name="Cautious",
        personality="Asks why personal details are needed, and has everything read back before agreeing.",
        context="Was once let down by an automated service, and rarely uses chat.",
    ),
]
