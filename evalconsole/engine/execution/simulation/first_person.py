"""Turns what a tester writes about the user into what that user would say."""

import re

USER = r"(?:the |a )?(?:user|customer|guest|caller|client|member|patient|passenger|shopper)"
_ROLE = re.compile(r"^as an? [^,]{1,40}, *", re.IGNORECASE)
_VERBS = """
activate add apply arrange block book buy call cancel change check choose claim close complain complete confirm create
delete dispute download exchange extend file find finish fix get go keep leave look make modify move open order pay pick
place play postpone purchase put rebook receive redeem refund register remove renew rent reorder replace report
reschedule reserve reset return review schedule see select send set shorten sign speak start stay stop submit switch
take talk track transfer unlock update upgrade use verify view
"""


_AGENT = r"(?:the )?(?:agent|assistant|(?:chat)?bot)"
_TO_AGENT = rf"(?: {_AGENT})?"
_IRREGULAR = {"is": "am", "are": "am", "were": "was", "has": "have", "does": "do", "doesn't": "don't"}
_IRREGULAR |= {"isn't": "am not", "aren't": "am not", "hasn't": "haven't", "was": "was", "always": "always"}
_FOR_YOU = {"is": "are", "has": "have", "does": "do"}
_ADVERB = r"(?:(?:also|now|then|just|only|really|still|already) )?"
_WH = r"(?:whether|if|what|when|where|which|who|why|how)\b"
_INFORMATION = r"price|rate|cost|fee|hour|time|address|location|policy|password|number|status|direction|balance"
_TELLS = rf"(?:say|tell {_AGENT}|explain|mention|answer|reply|insist|report(?= that))"
GIVES_DETAILS = "I can give you my"
_SPEECH_ACTS = (  # the first that matches rewrites the sentence
    (r"(?:say (?:hello|hi)|greet|open the|start (?:the|a) (?:chat|conv))\w*(?:(?! and ).)*", "Hello"),
    (rf"(?:thank|say thank(?:s| you))(?: to)?{_TO_AGENT}(?: for (?:(?! and ).)*)?", "Thank you"),
    (r"(?:say (?:good ?)?bye|(?:end|close|finish|leave|wrap up) the (?:chat|conv|call|sess)|hang up).*", "Goodbye"),
    (rf"(?:ask|[ie]nquire|find out|learn|check|know|see){_TO_AGENT} ((?:about|{_WH}).*)", r"I would like to know \1"),
    (r"(?:find out|learn) (.*)", r"I would like to know \1"),
    (rf"ask{_TO_AGENT} (?:for )?(the (?:\S+ )*?(?:{_INFORMATION})s?\b.*)", r"Can you tell me \1?"),
    (r"(?:answer|respond to|reply to) .*\bquestions?\b.*", GIVES_DETAILS + " details"),
    (rf"(?:ask{_TO_AGENT} for|request) (.*)", r"I would like \1"),
    (rf"(?:ask|tell|get|have) {_AGENT} to (.*)", r"Please \1"),
    (r"ask to (.*)", r"I would like to \1"),
    (r"(?:confirm|agree|accept|approve|say yes)\b(?! (?:that|whether|if)).*", "Yes, please go ahead"),
    (r"(?:decline|refuse|reject|say no)\b.*", "No, thank you"),
    (r"(?:give|provide|share|supply|state|enter)(?: the agent)? (?:the|my) (.*\d.*)", r"My \1"),
    (r"(?:give|provide|share|supply|state|enter)(?: the agent)? (?:the|my) (.*)", GIVES_DETAILS + r" \1"),
    (
        rf"{_TELLS}(?: that(?! is| will)| with)?:? (.*)",
        r"\1",
    ),
)
_ONLY_IF_ASKED = re.compile(r"^(?:if|when) (?:asked|prompted|the agent asks|offered)[^,]*, *", re.IGNORECASE)
_LABELLED = re.compile(r"([^\W\d][\w -]{0,30}?) *[:=] +(.+)|([^\W\d][\w-]*)=(.+)")
_NEXT_ACT = re.compile(r",? (?:and then|and|then) (?=(?:ask|say|thank|end|find out|tell|hang)s?\b)", re.IGNORECASE)


def without_role(goal: str) -> str:
    """Without the "As a guest," of a user story."""
    return _ROLE.sub("", goal.strip().replace("’", "'"))


def starts_with_action(text: str) -> bool:
    """As in "Book a room", unlike "Room prices"."""
    return text.partition(" ")[0].lower().removesuffix("s") in _VERBS.split()


def sentences_in(text: str) -> list[str]:
    ends = r"\n|; |(?<=[.!?])(?<!\bMr\.)(?<!\bMs\.)(?<!\bDr\.)(?<!\bMrs\.)(?!(?<=\b[Nn]o\.) \d)(?<!\b[A-Z]\.) +"
    return [
        line
        for part in re.split(ends, text.replace("’", "'"))
        if (line := re.sub(r"^(?:[-*•]|\d[.)]) +", "", part.strip()))
    ]


def spoken_goal(goal: str) -> str:
    said = []
    for sentence in sentences_in(without_role(goal)):
        for act in _NEXT_ACT.split(_as_i(sentence)):
            said.append(_speech_act(act) or _wish(act))
    return " ".join(_finished(_to_you(one)) for one in said if one)


def spoken_line(line: str) -> str:
    """One line of the user's information."""
    line = _as_i(_ONLY_IF_ASKED.sub("", line))
    if labelled := _LABELLED.fullmatch(line):
        label, value = filter(None, labelled.groups())
        label = re.sub(r"^(?:my|the) ", "", label.replace("_", " ").lower())
        return _finished(f"{value} {label}" if label.endswith("s") and value.isdigit() else f"My {label} is {value}")
    return _finished(_speech_act(line) or line) if line else ""


def _as_i(sentence: str) -> str:
    """Only a sentence that is not already the user's own words."""
    if re.search(r"\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur)\b", sentence) or re.match(r"(?i)\w+ you\b", sentence):
        return sentence
    subject = rf"(?:^{USER}|\bthe (?:user|customer|caller)|\b(?:you|they|he|she))"
    for pattern, replacement in (
        (rf"(?:^{USER}|\bthe (?:user|customer|guest|caller))'s|\b(?:your|their|his|her)\b", "my"),
        (r"\b(?:yourself|themselves|himself|herself)\b", "myself"),
        (r"\b(?:you|they)'re\b|\bs?he's\b", "I am"),
        (r"\b(?:you|they|he|she)'(ve|d|ll)\b", r"I'\1"),
        (r"\b(for|to|with|of|charged|send|give|call|tell|help) (?:you|him|the (?:user|customer))\b", r"\1 me"),
    ):
        sentence = re.sub(pattern, replacement, sentence, flags=re.IGNORECASE)
    sentence = re.sub(rf"(?i){subject} ({_ADVERB})([a-z']+)\b", _conjugated, sentence)
    if sentence.startswith("I "):
        sentence = re.sub(r"\band (want|need|ask|prefer|say|like)s\b", r"and \1", sentence)
    return re.sub(r"^(Want|Need|Prefer)s\b", lambda verb: f"I {verb[1].lower()}", sentence)


def _conjugated(match: re.Match[str]) -> str:
    adverb, verb = match.groups()
    if verb.lower() in {"name", "number", "id", "email", "phone", "address"}:  # "Guest name" is no subject and verb
        return match[0]
    plain = re.sub(r"(?<=[^aeiou])ies$", "y", verb)
    plain = re.sub(r"(?:(?<=sh|ch|ss|go)es|(?<!s)s)$", "", plain)
    return f"I {adverb}{_IRREGULAR.get(verb, plain)}"


def _speech_act(sentence: str) -> str | None:
    bare = re.sub(r"(?i)^(?:I )?(?:(?:then|now|finally|should|must|will|try to|want to|politely),? )*", "", sentence)
    bare = re.sub(r"(?i)^(ask|say|thank|end|tell)s\b", r"\1", bare)
    for pattern, template in _SPEECH_ACTS:
        if match := re.fullmatch(pattern, bare.rstrip(".!"), re.IGNORECASE):
            return match.expand(template).strip("\"“”'")
    return None


def _wish(act: str) -> str:
    act = re.sub(r"(?i)^(?:(?:then|now|finally|try to|attempt to),? )+", "", act)
    is_command = starts_with_action(act) and not re.match(r"\S+ (?:me|us)\b|.*\?$|\S+$", act)
    return f"I would like to {act[0].lower()}{act[1:]}" if is_command else act


def _to_you(sentence: str) -> str:
    sentence = re.sub(r"\bthe (?:agent|assistant|bot)'s", "your", sentence)
    sentence = re.sub(r"\bthe (?:agent|assistant|bot)\b", "you", sentence)
    return re.sub(r"\byou (is|has|does)\b", lambda found: f"you {_FOR_YOU[found[1]]}", sentence)


def _finished(sentence: str) -> str:
    """A bare value stays bare."""
    if " " not in sentence and not sentence.isalpha():
        return sentence
    return f"{sentence[0].upper()}{sentence[1:]}{'' if sentence[-1] in '.!?' else '.'}"
