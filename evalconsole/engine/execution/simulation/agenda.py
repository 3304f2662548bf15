"""The built-in user. It needs no model: it states its goal, answers from its information, agrees, or insists."""

import re

from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.execution.simulation.base import BUILT_IN_USER, Brief, Utterance
from evalconsole.engine.execution.simulation.first_person import GIVES_DETAILS, sentences_in, spoken_goal, spoken_line
from evalconsole.engine.judges.base import is_english
from evalconsole.engine.text.english import content_stems
from evalconsole.engine.text.markup import visible
from evalconsole.engine.text.sentences import sentences

_ASKS = re.compile(r"\?|\b(?:please|tell me|give me|let me know|I(?:'ll| will)? need)\b", re.IGNORECASE)
_OFFERS_HELP = re.compile(r"\b(?:anything|what) else\b|\b(?:how|what) (?:can|may) I (?:help|assist|do)", re.IGNORECASE)
_SEEKS_CONSENT = re.compile(
    r"\b(?:shall|should|may|can) I (?!have|get|ask|take|know)|\b(?:like|want) (?:me |us )?to (?!.* or )|\bgo ahead\b"
    r"|\bproceed\b|\bconfirm\b(?! (?:your|the) (?!\w*ing|order|details|reserv))|\bare you sure\b"
    r"|\b(?:correct|right|ok|okay|sound good|work for you)\?",
    re.IGNORECASE,
)
_OPEN_QUESTION = re.compile(r"(?:^|, )(?:what|which|when|where|who|how)\b", re.IGNORECASE)
_DECLINES = re.compile(r"^No\b|\b(?:do not|don't|won't) (?:want to |wish to )?(?:confirm|agree|go ahead|proceed)")
_MONTH = r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NUMBER = r"\d+|one|two|three|four|five|six|seven|eight|nine|ten"
_ANSWER_SHAPES = (  # a question of this kind, and the look of a line that answers it
    (
        r"\b(?:when|dates?|day)\b",
        rf"(?i)\b(?:(?:{_MONTH})\w*\.? \d|\d\w* (?:of )?(?:{_MONTH})|\w+day\b|tomorrow|tonight|next week|\d+[/-]\d+)",
    ),
    (r"\b(?:when|time)\b", r"(?i)\d ?[ap]\.?m\b|\d:\d\d|\b(?:noon|morning|afternoon|evening|o'clock)\b"),
    (r"\bhow (?:many|long)\b", rf"(?i)^(?:{_NUMBER})\W*$|\b(?:{_NUMBER}|a week)\b(?! (?:{_MONTH}))(?: [a-z]+)"),
    (r"\b(?:how much|amount)\b", r"[$€£] ?\d|\d ?(?:[$€£]|euro|dollar|pound)"),
    (r"\b(?:number|reference|id|code)\b", r"\d{4}|[A-Z]-?\d\d"),
    (r"\b(?:name|who)\b", r"\b(?!My |The )[A-Z][a-z]+ [A-Z][a-z]+|\b(?:called|I am|I'm) [A-Z]"),
    (r"\be-?mail\b", r"\S@\S"),
    (r"\b(?:where|address|city)\b", r"\b(?:in|at|to|from) [A-Z]|\d+ [A-Z][a-z]+ [A-Z]"),
)
_SAYS_NOTHING = frozenset(content_stems("like want need please tell give know prefer"))


class BuiltinUser:
    name = BUILT_IN_USER
    persona = None

    def __init__(self, language: str = "") -> None:
        self._language = language

    async def speak(self, brief: Brief) -> Utterance:
        if brief.may_end:
            raise _unable("A scenario needs a language model to play the user. Connect one.")
        if not is_english(self._language):
            raise _unable(
                f"The built-in user speaks English only, and this test case's language is “{self._language}”. "
                "Connect a language model to play the user, or use static utterances."
            )
        goal = spoken_goal(brief.goal)
        if not goal:
            raise _unable("This step's goal is blank. Say what the user wants.")
        lines = list(filter(None, map(spoken_line, sentences_in(brief.information))))
        if not brief.current:
            return Utterance(_start(goal, lines))
        return Utterance(_answer(brief, lines, goal) or goal)


def _unable(message: str) -> FaultError:
    return FaultError(Party.SIMULATED_USER, message)


def _start(goal: str, lines: list[str]) -> str:
    """A goal such as "Give your name" is reached by giving it."""
    if not (lines and goal.startswith(GIVES_DETAILS)):
        return goal
    fitting = dict.fromkeys(_best_line(part, lines, "") for part in goal.split(" and "))
    return " ".join(filter(None, fitting)) or " ".join(lines)


def open_questions(reply: str) -> list[str]:
    return [one for one in sentences(visible(reply)) if _ASKS.search(one) and not _OFFERS_HELP.search(one)]


def _answer(brief: Brief, lines: list[str], goal: str) -> str:
    reply, said = brief.current[-1].reply, " ".join(exchange.said for exchange in brief.current)
    remembered = [line for exchange in reversed(brief.earlier) for line in sentences_in(exchange.said)]
    questions = open_questions(reply)
    answers, wants_details = [], False
    for question in questions:
        if _SEEKS_CONSENT.search(question) and not _OPEN_QUESTION.search(question):
            wanted = _stems(reply) & _stems(" ".join([goal, *lines])) or not _stems(question) - _stems(
                "confirm correct"
            )
            refusal = next((line for line in lines if _DECLINES.search(line)), None)
            answers.append(refusal or ("Yes, please." if wanted else ""))
        else:
            wants_details = True
            for part in question.split(" and "):
                answers.append(_best_line(part, lines, said) or _best_line(part, remembered, said, least=2.5))
    if wants_details and not any(answers):  # it may hold the answer in words that the question does not share
        answers = [line for line in lines if line not in said and not _DECLINES.search(line)]
    return " ".join(dict.fromkeys(filter(None, answers)))


def _best_line(question: str, lines: list[str], said: str, least: float = 1) -> str:
    question = re.sub(r"(?i)\bnumber of\b", "how many", question)
    shapes = [shape for kind, shape in _ANSWER_SHAPES if re.search(kind, question, re.IGNORECASE)]

    def fit(line: str) -> float:
        score = len(_stems(question) & _stems(line)) + 1.5 * any(re.search(shape, line) for shape in shapes)
        return score / 2 if line in said else score

    best = max(lines, key=fit, default="")
    return best if best and fit(best) >= least else ""


def _stems(text: str) -> frozenset[str]:
    return frozenset(content_stems(text)) - _SAYS_NOTHING
