"""Guesses what the columns of a team's own table hold, by their headings and first cells."""

import re
from collections.abc import Callable, Mapping, Sequence

from evalconsole.formats.parsing.tables.table import plain
from evalconsole.formats.tables.mapping import ColumnMapping, Role
from evalconsole.formats.tables.replies import method_of
from evalconsole.formats.tables.speakers import names_both_sides, sides_of
from evalconsole.formats.tables.turn_numbers import turn_number

HEADING_LENGTH = 60

_EXPECTED = "(expected|ideal|reference|golden|gold|correct|desired|target|groundtruth|accept(ed|able))"
_REPLY = "(agent|bot|chatbot|assistant|ai)?s?(repl(y|ies)|response|answer|output|text|message|utterance)s?"
# Whole headings, without case, spaces and punctuation. The best guess for each role comes first.
_GUESSES: dict[Role, tuple[str, ...]] = {
    "name": (
        r"(test)?(case)?(name|title)|testcase|displayname|(scenario|conversation|dialog(ue)?)(name|title)?|testfall",
        r"(conversation|conv|convo|dialog(ue)?|session|chat|thread|call)(id|no|nr|number)|session|chat|thread",
        r"test|case|(test|testcase|case|tc|scenario)?(id|no|nr|number)|nom|nombre|titel",
    ),
    "turn": (
        r"(turn|step|message|msg|utterance)(no|nr|num|number|index|idx|order)|turns?(id)?|step|seq(uence)?(no)?|schritt",
    ),
    "user_text": (
        r"(user|customer|caller|human|guest)s?(text|input|says?|message|utterance|query|question|prompt|turn)",
        r"(test|sample|example|input)?(question|utterance|quer(y|ies)|prompt|input|phrase|request)s?(text)?|"
        r"frage|eingabe|pregunta|pergunta|domanda|vraag|pytanie|вопрос|質問|问题|질문",
        r"user|customer|caller|human|message|text|q|instruction|kunde|usuario|utilisateur",
    ),
    "expected_reply": (
        _EXPECTED + _REPLY + "|(agent|bot|chatbot|assistant)should(say|reply|answer|respond)",
        r"expected(result)?|groundtruths?|reference|modelanswer|ideal|target|(erwartete)?antwort|respuesta(esperada)?|"
        r"r[ée]ponse(attendue)?|resposta(esperada)?|risposta(attesa)?|antwoord|odpowiedź|ответ|回答|答案|답변",
        r"(agent|bot|chatbot|assistant|ai)?(reply|response|answers?|output|says)|"
        r"(agent|bot|chatbot|assistant)(message|text)?|a",
        r"(expected|required)(answer|reply|response|output)?(keywords?|contains?|substring|regex|pattern)|mustcontain",
    ),
    "match": (
        r"(test(ing)?|match(ing)?|eval(uation)?|comparison|check|assert(ion)?|grading)(method|type|mode)(type)?",
        r"match(ing)?|method|comparison|check|assertion|operator|grader",
    ),
    "intent": (rf"{_EXPECTED}intent(name)?", r"intent(name|label)?"),
    "tool": (r"(expected)?(tool|function|api)s?(names?|calls?|called|use)?", r"(expected)?action"),
    "arguments": (r"(expected)?(tool|function)?(call)?(arg(ument)?s|param(eter)?s|parameter|argumente)(json)?",),
    "tags": (r"tags?|labels?", r"categor(y|ies)|kategorie|categor[ií]a|groups?|suite|topic|feature|area"),
    "speaker": (
        r"(speaker|role|sender|author|actor|participant)(type|name|role)?|from|who|direction|inbound|is(bot|agent|user)|sprecher|rolle",
    ),
    "text": (r"(message|utterance|msg)?(text|content|body)|message|msg|utterance|transcript|value|says|nachricht",),
}
_ANY_GUESS = re.compile("|".join(pattern for patterns in _GUESSES.values() for pattern in patterns))
_ALTERNATIVE = re.compile(
    rf"(alt|alternat(e|ive)|other|also)({_EXPECTED}?{_REPLY}|acceptable|s)?\d*|{_EXPECTED}{_REPLY}\d*|{_REPLY}\d+"
)
_CALLS = re.compile(r"[\[{].*|[\w.-]+\(.*|[\w./-]+(\s*([,;\n]|->|→)\s*[\w./-]+)*|[–—]", re.DOTALL)
_MOST_SPEAKERS = 6

Contents = Mapping[str, Sequence[str]]  # the first cells that are filled, by heading

# A heading such as Action, Method or Step can mean something else.
_FITS: dict[Role, Callable[[str], object]] = {"turn": turn_number, "match": method_of, "tool": _CALLS.fullmatch}


def is_likely_heading(cell: str) -> bool:
    return len(cell) <= HEADING_LENGTH and any(map(_ANY_GUESS.fullmatch, _spellings(cell)))


def is_turn_heading(heading: str) -> bool:
    return bool(_candidates("turn", [heading]))


def _spellings(heading: str) -> list[str]:
    """Also without a remark in brackets, the path to a JSON key, or the 1 of a series."""
    short = re.sub(r"\s*\(.*\)$|^\w+(\.\w+)*\.(?=\w)", "", heading)
    return [plain(heading), re.sub(r"^(turn)?1|(?<=\D)1$", "", plain(short))]


def _candidates(role: Role, headings: Sequence[str]) -> list[str]:
    return [
        heading
        for pattern in _GUESSES[role]
        for heading in headings
        if any(re.fullmatch(pattern, spelling) for spelling in _spellings(heading))
    ]


def guess_mapping(contents: Contents) -> ColumnMapping:
    headings = list(contents)
    found: dict[Role, str] = {}
    for role in _GUESSES:
        fits = _FITS.get(role, bool)
        for heading in _candidates(role, headings):
            if 2 * sum(bool(fits(cell)) for cell in contents[heading]) >= len(contents[heading]):
                found.setdefault(role, heading)
    guess = ColumnMapping.model_validate(found)
    _settle_shape(guess, contents)
    if guess.intent and (guess.expected_reply or guess.speaker) and not re.match(_EXPECTED, plain(guess.intent)):
        guess.tags, guess.intent = guess.tags or guess.intent, None  # beside a reply it is mostly a topic
    if not (guess.tool or guess.intent):
        guess.arguments = None
    if guess.expected_reply and not numbered_after(guess.user_text or "", headings):
        others = (heading for heading in headings if heading not in {guess.user_text, guess.expected_reply})
        guess.alternatives = [heading for heading in others if _ALTERNATIVE.fullmatch(plain(heading))]
    return guess


def _settle_shape(guess: ColumnMapping, contents: Contents) -> None:
    """Either a row is a turn, or it is what one speaker says."""
    speaker = next((heading for heading, cells in contents.items() if names_both_sides(cells)), None)
    if not speaker and guess.speaker and not guess.expected_reply:
        names = set(contents[guess.speaker])
        is_plain = (
            plain(guess.speaker) == "speaker" or (guess.text and len(names) == 2) or "agent" in sides_of(names).values()
        )
        speaker = guess.speaker if is_plain and 1 < len(names) <= _MOST_SPEAKERS else None
    text = next((heading for heading in (guess.text, guess.user_text) if heading and heading != speaker), None)
    has_pairs = speaker not in {guess.user_text, guess.expected_reply} and guess.expected_reply not in {None, text}
    if speaker and text and not has_pairs:
        guess.speaker, guess.text, guess.user_text, guess.expected_reply = speaker, text, None, None
        return
    guess.speaker = guess.text = None
    if guess.expected_reply == guess.user_text:
        guess.expected_reply = None


def guess_by_content(contents: Contents) -> ColumnMapping:
    """For when headings say nothing: the first columns with sentences are what is said and answered."""
    speaker = next((heading for heading, cells in contents.items() if names_both_sides(cells)), None)
    others = [heading for heading in contents if heading != speaker]
    worded = [one for one in others if any(re.search(r"[^\W\d] |[?？。]", cell) for cell in contents[one])] or others
    if speaker and worded:
        name = others[0] if others[0] not in worded else None
        return ColumnMapping(name=name, speaker=speaker, text=worded[0])
    replies = worded[1:] or (others[others.index(worded[0]) + 1 :] if worded else [])
    return ColumnMapping(user_text=next(iter(worded), None), expected_reply=next(iter(replies), None))


def numbered_after(heading: str, headings: Sequence[str]) -> dict[int, str]:
    """For `Question 1`, the columns `Question 2` and so on, by their numbers."""
    if re.findall(r"\d+", heading) != ["1"]:
        return {}
    series = re.compile(re.escape(plain(heading)).replace("1", r"(\d{1,3})"))
    found = ((series.fullmatch(plain(other)), other) for other in headings)
    return dict(sorted((int(match[1]), other) for match, other in found if match and int(match[1]) > 1))
