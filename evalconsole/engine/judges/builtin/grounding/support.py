"""Everything that a reply may draw on, and whether a fact can be found in it or worked out from it."""

from datetime import date
from functools import lru_cache

import regex

from evalconsole.engine.common.base import Json
from evalconsole.engine.judges.base import Evidence
from evalconsole.engine.judges.builtin.grounding.arithmetic import Arithmetic
from evalconsole.engine.judges.builtin.grounding.sources import Sources
from evalconsole.engine.judges.builtin.names import abbreviates, is_among, name_stems
from evalconsole.engine.judges.builtin.reader import Sentence
from evalconsole.engine.judges.builtin.results import decoded, leaves, lists_in
from evalconsole.engine.schema.conversation import Handoff, Message, ToolCall, ToolResult, Turn, UserInput
from evalconsole.engine.text.dates import RELATIVE_DAYS, WEEKDAYS, date_keys, days_in
from evalconsole.engine.text.english import content_stems
from evalconsole.engine.text.facts import Fact, Kind, number_key
from evalconsole.engine.text.locales import Locale, english
from evalconsole.engine.text.markup import normalised, visible
from evalconsole.engine.text.number_words import is_in_words
from evalconsole.engine.text.sentences import spaced, stems
from evalconsole.engine.text.values import currencies_in, split_values

_UNIT = regex.compile(r"(?i)f|c|fahrenheit|celsius|[mk]ph|[kmgt]b|[ecmp][sd]?t|utc|gmt")  # tools seldom spell them out
_COUNTED = 12  # a writer spells out no more


class Support:
    def __init__(self, turn: Turn, evidence: Evidence, sources: Sources) -> None:
        self._sources, passages, locale = sources, sources.documents, sources.reader.locale
        data: list[Json] = [turn.variables, turn.variable_changes]
        said: list[str] = []
        for item in [*evidence.history, *turn.inputs, *(step for step in turn.steps if not isinstance(step, Message))]:
            match item:
                case UserInput():
                    said += [item.text or item.event or item.dtmf or ""]
                    data += [decoded(item.tool_result.result)] if item.tool_result else []
                case Message():
                    said += [item.text, item.agent or ""]
                case ToolCall():
                    data += [{item.name: item.args}]
                case ToolResult():
                    data += [decoded(item.result)]
                case Handoff():
                    said += [item.target]
        fields = list(leaves(data))
        texts = dict.fromkeys(
            [evidence.instructions, visible(evidence.expected), *passages, *said, *(str(value) for _, value in fields)]
        )
        labels = "\n".join(f"{path} {spaced(path)}" for path in dict.fromkeys(path for path, _ in fields))
        self._text = "\n".join([*texts, labels])
        self._values = [fact for text in [*texts, labels] for fact in _values_in(text, locale)]
        self._keys = {key for fact in self._values for key in fact.offers}
        self._keys |= set(map(number_key, [0, 1, *map(len, lists_in(data))]))
        self._stems = set(content_stems(self._text))
        self._squeezed_text = _squeezed(self._text)
        self._codes = set(regex.findall(r"\b[A-Z]{2,5}\b", self._text))
        self._currencies = currencies_in(self._text)
        self._arithmetic = Arithmetic(self._values, data)
        self._said_lately = [fact for text in reversed(said) for fact in _values_in(text, locale)]
        self._add_relative_days(turn, locale)

    def _add_relative_days(self, turn: Turn, locale: Locale) -> None:
        dated = [
            (path, day)
            for path, value in leaves(turn.variables_after)
            for day in days_in(_values_in(str(value), locale))
        ]
        todays = [day for path, day in dated if regex.search(r"(?i)today|current|now", path)] or [
            day for _, day in dated
        ]
        if not todays:  # the agent knows the date and the judge does not, so any date could be "tomorrow"
            for fact in self._values:
                if fact.kind == Kind.DATE:
                    self._keys.update(RELATIVE_DAYS, WEEKDAYS if fact.offers.isdisjoint(WEEKDAYS) else [])
            return
        said = {key for fact in self._values for key in fact.needs}
        for today in todays:
            for offset in range(-7, 15):
                day = date.fromordinal(min(max(today.toordinal() + offset, 1), date.max.toordinal()))
                needs, offers = date_keys(day.year, day.month, day.day)
                names = {WEEKDAYS[day.weekday()], *(name for name, days in RELATIVE_DAYS.items() if days == offset)}
                if needs & self._keys or (offset >= -1 and names & said):
                    self._keys |= offers | names

    def unsupported(self, reply: list[Sentence]) -> list[tuple[Fact, Sentence]]:
        claims = [(fact, sentence, self._has(fact, sentence.text)) for sentence in reply for fact in sentence.facts]
        operands = [fact for fact, _, found in claims if found]
        missing = []
        for fact, sentence, found in claims:
            if found:
                continue
            excerpt = self._sources.excerpt(sentence) if self._sources.are_prose and fact.number else []
            if excerpt and _may_be_counted(fact, sentence, excerpt):
                continue
            passages = (
                [one for one in self._sources.passages if any(part in one for part in excerpt)] if excerpt else []
            )
            near = [one for text in passages for one in _values_in(text, sentence.reader.locale)]
            if self._has_currency(fact) and self._arithmetic.explains(
                fact, sentence, operands + self._said_lately, near
            ):
                operands.insert(0, fact)
            else:
                missing.append((fact, sentence))
        return missing

    def _has(self, fact: Fact, sentence: str) -> bool:
        if fact.kind == Kind.NAME:
            # "Chicago (ORD)" spells a code out, which is common knowledge. It may take several names to do so.
            code = regex.search(regex.escape(fact.text) + r"(?:[ /]\p{Lu}[\w.'-]*)* \(([A-Z]{2,5})\)", sentence)
            return self._has_name(fact) or bool(code and code[1] in self._codes) or bool(_UNIT.fullmatch(fact.text))
        if fact.kind == Kind.CODE and _squeezed(fact.text) in self._squeezed_text:
            return True
        if self._is_in_another_year(fact):
            return False
        return self._has_currency(fact) and (not fact.needs.isdisjoint(self._keys) or is_in_words(fact, self._text))

    def _is_in_another_year(self, fact: Fact) -> bool:
        """The user's "22 May" backs any year, unless a source gives that day one."""
        days = set(days_in([fact]))
        dated = {one for day in days for one in days_in(self._values) if (one.month, one.day) == (day.month, day.day)}
        return bool(dated) and self._keys.isdisjoint(f"on {day}" for day in days)

    def _has_currency(self, fact: Fact) -> bool:
        return not fact.currency or not self._currencies or fact.currency in self._currencies

    def _has_name(self, name: Fact) -> bool:
        stems = name_stems(name)
        if all(is_among(stem, self._stems) for stem in stems):
            return True
        if len(squeezed := _squeezed(name.text)) > 3 and squeezed in self._squeezed_text:
            return True
        if name.text.isupper():
            return any(abbreviates(name.text, long) for long in regex.findall(r"\p{Lu}\w+(?: \p{Lu}\w+)*", self._text))
        return any(abbreviates(short, name.text) for short in self._codes)


def _may_be_counted(fact: Fact, sentence: Sentence, excerpt: list[str]) -> bool:
    """Prose lists what an answer counts ("all three"). That is for the models, unless it counts those things too."""

    def counted(one: Fact, text: str) -> list[str]:
        return stems(text[one.span[1] :])[:1]

    if fact.kind != Kind.NUMBER or regex.search(r"\d", fact.text) or (fact.number or 0) > _COUNTED:
        return False
    locale, things = sentence.reader.locale, counted(fact, sentence.text)
    texts = map(normalised, excerpt)
    return not any(one.number and counted(one, text) == things for text in texts for one in _read(text, locale))


def _values_in(text: str, locale: Locale) -> tuple[Fact, ...]:
    """Tools and instructions may be in English whatever the reply's language."""
    parts = regex.findall(r"(?s).{1,2000}(?=\s|$)|\S+", text)  # the time to read one grows faster than its length
    return tuple(fact for one in dict.fromkeys([locale, english()]) for part in parts for fact in _read(part, one))


@lru_cache(maxsize=4096)  # each turn of a conversation reads the earlier ones again
def _read(text: str, locale: Locale) -> tuple[Fact, ...]:
    return tuple(split_values(normalised(text), locale)[0])


def _squeezed(text: str) -> str:
    return regex.sub(r"[\W_]+", "", text.casefold())
