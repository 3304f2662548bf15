"""Leaves out what only says where a sentence comes from: "[2]", "(Source 2)", "According to the passages"."""

from dataclasses import replace

import regex

from evalconsole.engine.judges.builtin.reader import Reader, Sentence
from evalconsole.engine.text.sentences import WORD, stems, words

_NUMBERS = r"\d{1,2}(?:(?:[,;] ?|-)\d{1,2})*"
_NAMED = rf"(?P<name>\p{{L}}[\p{{L}}\p{{M}}. ]{{0,24}}?)[ _:]?{_NUMBERS}"
_MARKER = regex.compile(rf"[\[【]\^?{_NUMBERS}[\]】]|【\d+(?::\d+)?†[^【】]{{0,80}}】|\[{_NAMED}\]|\({_NAMED}\)")
_AT_CLAUSE_END = regex.compile(rf"(?<![:=] ?)(?:,? ?(?:{_MARKER.pattern}))+(?=\W*$|[,;.。])")
_LAST_CLAUSE = regex.compile(r"[,،] ([^,،]{1,60}?)([.。।]?)$")
_BEFORE_A_VALUE = ("press", "select", "enter", "option", "number", "are")  # or what means the same
_VALUE = regex.compile(r"\d{3}|\d[%.,:]|\p{Sc}")  # more than the number of a passage
_LEAST_WORDS, _OPENING, _LEAD_IN = 3, 5, 10  # words
_SURE, _LIKELY = 2.5, 1  # log odds
_NEAR = 0.8  # a cosine, or a share of words


def uncited(said: list[Sentence]) -> list[Sentence]:
    """Without citation marks, whose numbers change with the order of a search's results."""
    cited: set[str] = set()

    def without_marks(sentence: Sentence) -> Sentence:
        def remove(found: regex.Match[str]) -> str:
            if not _is_citation(sentence.reader, found):
                return found[0]
            cited.update(mark[0] for mark in _MARKER.finditer(found[0]))
            return ""

        text = sentence.text
        if (label := _MARKER.match(text)) and label[0] in cited:  # in the list of references
            text = text[label.end() :].lstrip(": ")
        return _cut(sentence, _AT_CLAUSE_END.sub(remove, text))

    return list(map(without_marks, said))


def unattributed(sentence: Sentence, known: set[str]) -> Sentence:
    """No passage says "according to passage 2". Words whose stems are `known` from the sources may well stay."""
    reader, text = sentence.reader, sentence.text

    def may_go(part: str) -> bool:
        return reader.coverage(part, known) <= _NEAR and not _VALUE.search(part)

    last = _LAST_CLAUSE.search(text)
    if last and may_go(last[1]) and (reader.odds_of("attribution", last[1]) > _SURE or _admits(reader, last[1])):
        text = text[: last.start()] + last[2]
    opening = "" if known.issuperset(stems(text)[:_OPENING]) else _attribution(reader, text)
    return _cut(sentence, text.removeprefix(opening).lstrip(",:، ") if opening and may_go(opening) else text)


def _cut(sentence: Sentence, text: str) -> Sentence:
    return replace(sentence, text=text) if text != sentence.text and WORD.search(text) else sentence


def _is_citation(reader: Reader, found: regex.Match[str]) -> bool:
    """Unlike "(Gate 4)", and the key in "To talk to billing, press [4]"."""
    if names := found.captures("name"):
        return all(reader.odds_of("attribution", f"{name} 2") > _LIKELY for name in names)
    before = words(found.string[: found.start()])
    return len(before) >= _LEAST_WORDS and all(reader.models.cosine(before[-1], one) < _NEAR for one in _BEFORE_A_VALUE)


def _admits(reader: Reader, clause: str) -> bool:
    """Whether it only says what the sources leave open."""
    return reader.odds_of("refusal", clause) > _LIKELY and reader.odds_of("claim", clause) < -2


def _attribution(reader: Reader, text: str) -> str:
    """The one that the text begins with. A comma is the best sign of where it ends."""
    ends = [word.end() for word in WORD.finditer(text)][:-2][:_LEAD_IN]
    clause = next((text[:end] for end in ends if regex.match(r"[,:،]\D", text[end:])), "")
    if clause and (reader.odds_of("attribution", clause) > _LIKELY or _admits(reader, clause)):
        return clause
    odds = {text[:end]: reader.odds_of("attribution", text[:end]) for end in ends if not clause or end < len(clause)}
    best = max(odds.values(), default=0)
    return next(opening for opening, one in odds.items() if one > best - 0.5) if best > _SURE else ""
