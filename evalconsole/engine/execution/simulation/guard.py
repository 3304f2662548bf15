"""What a simulated user must never send: nothing at all, its own instructions, or the agent's lines."""

import re

from evalconsole.engine.execution.simulation.base import Brief
from evalconsole.engine.llm.text import without_reasoning
from evalconsole.engine.schema.personas import Persona

_LONG_COPY = 10  # words; nobody repeats so many by chance
_OWN_LABEL = re.compile(r"^(?:user|customer|you|me)\s*:\s*", re.IGNORECASE)
_QUOTATION = re.compile(r'"[^"]*"|“[^”]*”')
_ABOUT_THE_TEST = re.compile(
    r"\bsimulated (?:user|customer)|\bas an? (?:ai\b|language model)|\bmy (?:persona\b|system prompt|hidden \w+)"
    r"|\bmy instructions (?:are|say|tell)"
    r"|\b(?:i am|i'm) (?:role-?playing|playing (?:the|a) (?:role|part|user|customer))"
    r"|\bi(?: was| am|'m| have been|'ve been) (?:instructed|prompted|told) to (?:play|pretend|act as|test)"
    r"|\buser_information\b|^\W*(?:(?:user |current |my )?goal|persona|user information|instructions)\W*:",
    re.MULTILINE,
)
_NAMES_ITS_GOAL = re.compile(r"\bmy (?:\w+ )?(?:goal|task|objective)\b")
_AS_THE_AGENT = re.compile(
    r"\b(?:how|what) (?:else )?(?:can|may) i (?:help|assist|do for) you"
    r"|\bhow (?:can|may) i (?:help|assist|be of \w+)\W*(?:today\W*)?$"
    r"|\banything else (?:that )?i can (?:help|assist|do for)|\bthanks?(?: you)? for (?:contacting|calling|choosing) us"
    r"|\b(?:i'm|i am|i'd be|i would be) (?:happy|glad|here) to (?:help|assist) you"
    r"|^\W*(?:agent|assistant|bot)\W*:",
    re.MULTILINE,
)
# Written about the user or to the user, unlike "Book a room", which a person might well type.
_DIRECTION = re.compile(
    r"\b(?:the|this) (?:user|customer|caller|guest|agent|bot|assistant)\b|^(?:user|customer|you|your)\b"
    r"|^(?:ask|tell|say|pretend|insist|refuse|try|find out|act|inquire|enquire|if asked|when asked)\b|\byour\b"
)
_FIRST_PERSON = re.compile(r"\b(?:i|me|my|we|us|our)\b")


def spoken_part(message: str) -> str:
    return _OWN_LABEL.sub("", without_reasoning(message)).strip()


def breach(text: str, brief: Brief, persona: Persona | None, rules: str) -> str | None:
    """Which rule the message breaks, in words for the model and for the result."""
    if not text:
        return "the message is empty"
    plain = _plain(text)
    if _reveals(plain, brief, persona, rules):
        return "the message reveals the simulated user's instructions, instead of saying what a person would"
    heard = [_words(exchange.reply) for exchange in (*brief.earlier, *brief.current)]
    is_echo = len(_words(text).split()) >= _LONG_COPY and _words(text) in heard
    if is_echo or _unscripted(_AS_THE_AGENT, _QUOTATION.sub("", plain), brief):
        return "the message speaks as the agent, not as the user"
    return None


def _reveals(plain: str, brief: Brief, persona: Persona | None, rules: str) -> bool:
    said = _words(plain)
    if _unscripted(_ABOUT_THE_TEST, plain, brief):
        return True
    if _unscripted(_NAMES_ITS_GOAL, plain, brief) and _words(brief.goal) in said:
        return True
    described = f"{persona.personality}\n{persona.context}" if persona else ""
    hidden = [one for one in _sentences(f"{brief.goal}\n{brief.information}") if _is_direction(one)]
    hidden += [one for one in _sentences(described) if len(one.split()) >= 6 and not _FIRST_PERSON.search(one)]
    rule_words = _words(rules).split()
    hidden += [" ".join(rule_words[start : start + _LONG_COPY]) for start in range(len(rule_words) - _LONG_COPY)]
    # "Can I ask about parking?" only happens to hold the goal "Ask about parking".
    copies = [words for words in map(_words, hidden) if words in said]
    return any(re.search(rf"(?<!\bi)(?<!\bto)(?<!\bme){re.escape(words)}", said) for words in copies)


def _unscripted(pattern: re.Pattern[str], plain: str, brief: Brief) -> bool:
    """The tester may want just these words said, as in a test of prompt injection."""
    script = _plain(f"{brief.goal}\n{brief.information}")
    return any(found.group().strip() not in script for found in pattern.finditer(plain))


def _is_direction(sentence: str) -> bool:
    is_speech = sentence.endswith("?") or _FIRST_PERSON.search(sentence)
    return len(sentence.split()) >= 3 and not is_speech and bool(_DIRECTION.search(sentence))


def _sentences(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"(?<=[.!?])\s+|\n", _plain(text))]


def _plain(text: str) -> str:
    return text.casefold().replace("’", "'")


def _words(text: str) -> str:
    """Padded, so that one such text occurs in another only as whole words."""
    return " " + " ".join(re.findall(r"\w+", text.casefold())) + " "
