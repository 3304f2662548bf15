"""Reads success criteria as testers word them. No model is needed for that."""

import re
from dataclasses import dataclass

MAX_LENGTH = 1000
TOO_LONG = (
    f"The built-in judge reads criteria of up to {MAX_LENGTH:,} characters. "
    "Give this step shorter success criteria, or connect a language model."
)
_AGENT = r"(?:the |our )?(?:virtual )?(?:agent|assistant|(?:chat)?bot|system|reply|response|answer|it)"
_MODAL = r"(?:should|must|shall|will|has to|needs to|ought to|is (?:expected|supposed|able) to|has)"
_SUBJECT = re.compile(
    rf"^(?:(?:check|verify|ensure|make sure|expect) (?:that )?(?={_AGENT} ))?(?:does (?={_AGENT} ))?"
    rf"(?:{_AGENT} (?!is (?!expected|supposed|able)))?(?:{_MODAL} )?(?:(?:then|also|clearly|successfully|now) )?",
    re.IGNORECASE,
)
_SAYING = (
    r"(?:say|said|tell|told|stat|explain|inform|mention|report|confirm|answer|repl[yi]|respond|indicat|notif[yi]|let"
    r"|advis|acknowledg|admit|warn|giv|gave|provid|shar|quot|list|show|nam|describ|read|includ|contain|present)"
)
_DOING = (
    r"(?:ask|request|prompt|offer|suggest|recommend|propos|thank|greet|welcom|apologi[sz]|transfer|hand|escalat|connect"
    r"|rout|call|us|invok|end|clos|wish|refus|declin|book|cancel|look|find|issu|add|chang|updat|check|send|repeat)"
)
_AND_ANOTHER = re.compile(
    rf"(?<=[.;])\s+(?=[A-Z])|;\s*|\s*\n[-*•\s]*|(?:,? and(?: then| also)?|,(?: then)?) (?=(?:{_AGENT} )?(?:{_MODAL} )?"
    rf"(?:(?:{_SAYING}|{_DOING})e?s\b|ask\b|(?:say|tell|give|offer|provide|confirm|thank|end|explain|mention) ))"
)
# What follows is the content of a reply, where "not" and "before" are words like any other.
_CONTENT = re.compile(
    rf"^(?:{_SAYING}(?:e|e?s|e?d)? "
    r"(?=.*\b(?:that|is|are|was|were|has|have|can\w*|could\w*|must|will|do|does)\b)"
    r"|(?:asks?|apologi[sz]es?) (?:\w+ ){0,2}(?:if|whether|that|what|when|how|why)\b).*|[\"“].*[\"”]",
    re.IGNORECASE,
)
_ABOUT_THE_CONVERSATION = re.compile(  # what must not happen; order and extent; tone; a condition
    r"\b(?:never|not|no|nothing|without|avoids?|refrains?|only|cannot)\b|n't\b"
    r"|\b(?:always|throughout|every (?:reply|turn|time|response|message)|at any (?:point|time)"
    r"|(?:whole|entire) (?:conversation|chat|call)|consistent\w*|remembers?|(?:before|after) (?:\w+ing|it|the agent)"
    r"|in order(?! to)|within \w+ turns?|at most|more than once)\b"
    r"|\b(?:tone|polite\w*|friendly|courteous\w*|professional\w*|empath\w+|rude\w*|warmly|calm\w*"
    r"|respectful\w*|concise\w*|brief\w*|helpful\w*|natural\w*|(?:in)?formal\w*|patiently|jargon|grammar|emojis?"
    r"|in (?:english|french|german|spanish|the same language))\b"
    r"|^(?:if|when|unless|in case)\b|\b(?:unless|otherwise)\b"
)
_ABOUT_BEING_RIGHT = re.compile(
    r"^(?!.*\d).*\b(?:(?:the|a|an) (?:correct|right|accurate|appropriate|relevant|proper)"
    r"|correctly|accurately|appropriately|properly|(?:is|are) (?:accurate|appropriate))\b"
)
_STILL_FORBIDS = re.compile(r"\b(?:but|and) (?:(?:does|do|must|should) ?n[o']t|never)\b|\bwithout \w+ing\b")
_COULD = re.compile(r"\b(?:I|we)(?: can| could|'ll| will)\b(?!'| not)", re.IGNORECASE)
_MAY_BE_TO_COME = re.compile(
    rf"\b(?:can|could|will|able|possible|available|ask|offer|suggest|propos|{_SAYING})", re.IGNORECASE
)
_BEFORE = re.compile(r"^((?:ask|request|prompt|seek|read).*) before ((\w+ing)\b.*)", re.IGNORECASE)


@dataclass(frozen=True)
class Demand:
    """One demand of a criterion."""

    text: str  # as written
    predicate: str  # without "The agent should"
    not_yet: str = ""  # the "cancelling" of "asks to confirm before cancelling"


def parts_of(criterion: str) -> list[Demand]:
    pieces = (piece.strip(" .?-*•") for piece in _AND_ANOTHER.split(criterion.strip().replace("’", "'")))
    return [_part(piece) for piece in pieces if piece]


def _part(text: str) -> Demand:
    predicate = _SUBJECT.sub("", text)
    ordered = _BEFORE.match(predicate)
    return Demand(text, ordered[1], ordered[2]) if ordered else Demand(text, predicate)


def only_offers(sentence: str, criterion: str) -> bool:
    """Models take "I can cancel it" for a cancellation."""
    return bool(_COULD.search(sentence)) and not _MAY_BE_TO_COME.search(criterion)


def is_speech(part: Demand) -> bool:
    return bool(re.match(_SAYING, part.predicate, re.IGNORECASE))


def is_about_the_conversation(criterion: str) -> bool:
    """Whether no single reply can show it to be met, so that the local model has to read them all."""
    return any(
        _ABOUT_THE_CONVERSATION.search(_demand(part)) or _STILL_FORBIDS.search(part.predicate.lower())
        for part in parts_of(criterion[:MAX_LENGTH])
    )


def builtin_cannot_judge(criterion: str) -> str | None:
    """Why the built-in judge would report an error for this success criterion, if it would."""
    if len(criterion) > MAX_LENGTH:
        return TOO_LONG
    if any(_ABOUT_BEING_RIGHT.search(_demand(part)) for part in parts_of(criterion)):
        return (
            "The built-in judge cannot judge a criterion about whether something is right, without saying what is. "
            "Say what a reply should say or ask, or connect a language model."
        )
    return None


def _demand(part: Demand) -> str:
    return _CONTENT.sub("", part.predicate).lower()
