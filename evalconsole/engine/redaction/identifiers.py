"""Cards, bank accounts and national ids, told by their check digits; and what the words before it make secret."""

from collections.abc import Iterator
from importlib import import_module
from itertools import pairwise

import regex
from stdnum import iban, luhn

from evalconsole.engine.redaction.numbers import Span, digits_of

_GROUPS = regex.compile(r"\d+(?:[\s\p{Pd}\p{Cf},./_]{1,4}\d+)*")
_CARD_ISSUERS = regex.compile(r"4\d{12}|[2-68]\d{15}|3\d{13,14}|[456]\d{16,18}")
_IBAN = regex.compile(r"\b[A-Za-z]{2}\d\d(?:[\s\-]{0,2}[A-Za-z\d]){11,30}")
# Only forms that nothing else has. Any other id needs a word before it.
_IDS = {
    "us.ssn": r"\d{3}[- ]\d\d[- ]\d{4}",
    "es.dni": r"\d{8}-?[A-Z]",
    "es.nie": r"[XYZ]-?\d{7}-?[A-Z]",
    "it.codicefiscale": r"[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z]",
    "br.cpf": r"\d{3}\.\d{3}\.\d{3}-\d\d",
    "fr.nir": r"[12] ?\d\d ?\d\d ?\d[\dAB] ?\d{3} ?\d{3} ?\d\d",
    "cn.ric": r"\d{17}[\dX]",
    "in_.aadhaar": r"[2-9]\d{3} \d{4} \d{4}",
    "mx.curp": r"[A-Z]{4}\d{6}[HM][A-Z]{5}[A-Z\d]\d",
    "fi.hetu": r"\d{6}[-+A]\d{3}[\dA-Y]",
    "se.personnummer": r"(?:\d\d)?\d{6}-\d{4}",
    "kr.rrn": r"\d{6}-\d{7}",
    "": r"[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z] ?\d\d ?\d\d ?\d\d ?[A-D]",  # the UK's has no check digit
}
_ANY_ID = {name: regex.compile(rf"(?<![\w-])(?:{shape})(?![\w-])") for name, shape in _IDS.items()}

_CUES = {
    "code": r"cv[vc]2?|cv2|csc|(?:security|card|verification|one.time) code|pin|otp|prüfnummer|cryptogramme"
    r"|código de seguridad",
    "password": r"pass(?:word|code|phrase|wort)|pwd|passwd|kennwort|mot de passe|contraseña|senha|wachtwoord|пароль",
    "id": r"ssn|social security|national (?:id|insurance)|(?:personal|tax|identity) (?:id|number|card)|passport|nino"
    r"|driv\w+(?:'s)? licen[cs]e|dni|nie|cpf|aadhaar|bsn|pesel|steuer-?id|personnummer|reisepass",
}
_CUE = regex.compile("|".join(rf"(?P<{kind}>\b(?:{words})s?\b)" for kind, words in _CUES.items()), regex.IGNORECASE)
_VALUES = {
    "code": regex.compile(r"(?<![\w.,-])\d(?: ?\d){2,7}(?![\w%]|[.,:/-]\d)"),
    "id": regex.compile(r"(?<!\w)[A-Z]{0,3}[ -]?(?=(?:[ .-]?\d){6})\d(?:[ .-]?\d)+(?:[ -]?[A-Z]\b)?"),
    "password": regex.compile(r"""["'“‘`](?P<value>[^"'”’`\n]{3,64})["'”’`]|(?P<value>\S{3,}?)(?=[.,;]?(?:\s|$))"""),
}
_LEAD = regex.compile(r"[^\d.?!\n]{0,32}?[\s:=#*]+")  # a few words between a cue and its value
_STATES = regex.compile(
    r"(?:[^.?!\n:=]{0,24}?(?:[:=]|\s(?:is|was|to|ist|lautet|est|es|é)\s))?[\s*:]*", regex.IGNORECASE
)
_AFTER_A_CARD = regex.compile(r"\D{1,12}\d\d ?/ ?\d{2,4}\W{1,3}(\d{3,4})(?!\d)")  # its expiry, then its code


def identifiers(text: str, label: str, question: str) -> Iterator[Span]:
    """`label` is the key that holds the text, in words. `question` is what the agent said just before it."""
    if regex.search(r"\d", text):
        for start, end in _cards(text):
            yield start, end, "CARD"
            if code := _AFTER_A_CARD.match(text, end):
                yield *code.span(1), "SECRET"
        yield from _accounts(text)
        for name, shape in _ANY_ID.items():
            found = (
                one for one in shape.finditer(text) if not name or import_module(f"stdnum.{name}").is_valid(one[0])
            )
            yield from ((*one.span(), "ID") for one in found)
    yield from _announced(text)
    yield from _asked_for(text, label, question)


def _cards(text: str) -> Iterator[tuple[int, int]]:
    for run in _GROUPS.finditer(text):
        groups = list(regex.finditer(r"\d+", text, pos=run.start(), endpos=run.end())) if len(run[0]) > 12 else []
        reached = 0
        for index, first in enumerate(groups):
            # Among small numbers some stretch always passes the check, so a card in pairs or digits must come first.
            is_inside = len(first[0]) < 3 and index and len(groups[index - 1][0]) == len(first[0])
            if (
                first.start() >= reached
                and not is_inside
                and not regex.match(r"(?<=\d\.)\d{13}", text, pos=first.start())
            ):
                windows = (groups[index : index + count] for count in range(min(19, len(groups) - index), 0, -1))
                if card := next(filter(_is_card, windows), None):
                    yield first.start(), (reached := card[-1].end())


def _is_card(groups: list[regex.Match[str]]) -> bool:
    sizes = [len(group[0]) for group in groups]
    is_even = all(one == other for one, other in pairwise(sizes[:-1])) and sizes[-1] <= sizes[0]
    if not (13 <= sum(sizes) <= 19 and (is_even or sizes in ([4, 6, 5], [4, 6, 4], [7, 8], [4, 4, 4, 3]))):
        return False
    digits = digits_of("".join(group[0] for group in groups))
    return bool(_CARD_ISSUERS.fullmatch(digits) and luhn.is_valid(digits))


def _accounts(text: str) -> Iterator[Span]:
    for found in _IBAN.finditer(text, overlapped=True):
        ends = range(found.end(), found.start() + 14, -1)
        if end := next((end for end in ends if text[end - 1].isalnum() and _is_iban(text[found.start() : end])), 0):
            yield found.start(), end, "IBAN"


def _is_iban(written: str) -> bool:
    return bool(iban.is_valid("".join(written.split()), check_country=False))


def _announced(text: str) -> Iterator[Span]:
    for cue in _CUE.finditer(text):
        kind = str(cue.lastgroup)
        if kind == "password":
            lead = _STATES.match(text, cue.end())
            value = lead and lead.end() > cue.end() and _VALUES[kind].match(text, lead.end())
            # “The password is incorrect” states none, and “password: swordfish” does.
            if lead and value and (_is_no_word(value[0]) or regex.fullmatch(r"\W*[:=]\W*", lead[0])):
                yield *value.span("value"), "SECRET"
        elif (value := _VALUES[kind].search(text, cue.end(), cue.end() + 70)) and _LEAD.fullmatch(
            text[cue.end() : value.start()] + " "
        ):
            yield value.start() + value[0].startswith(" "), value.end(), "ID" if kind == "id" else "SECRET"


def _asked_for(text: str, label: str, question: str) -> Iterator[Span]:
    if (key := _CUE.search(label)) and regex.fullmatch(r"(?: (?:number|no|code|value))?", label[key.end() :]):
        if text.strip() and "\0" not in text:
            yield 0, len(text), "ID" if key.lastgroup == "id" else "SECRET"
    elif len(text) < 80 and (asked := _CUE.search(question)):
        kind = str(asked.lastgroup)
        for value in _VALUES[kind].finditer(text):
            if kind != "password" or _is_no_word(value[0]):
                yield *value.span("value" if kind == "password" else 0), "ID" if kind == "id" else "SECRET"


def _is_no_word(value: str) -> bool:
    return bool(regex.search(r"""^["'“‘`]|\d|\p{Ll}\p{Lu}|[\p{S}#%&*@_\\]|!\w""", value)) and "\0" not in value
