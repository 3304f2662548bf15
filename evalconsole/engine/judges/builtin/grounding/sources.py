"""The texts that a reply may draw on, and what they say to one of its sentences."""

from collections.abc import Iterator

import regex
from propcache import cached_property

from evalconsole.engine.common.base import Json
from evalconsole.engine.judges.base import Evidence
from evalconsole.engine.judges.builtin.contradiction import agrees
from evalconsole.engine.judges.builtin.decisions import Decision
from evalconsole.engine.judges.builtin.reader import Reader, Sentence
from evalconsole.engine.judges.builtin.results import decoded, leaves, lists_in, successful_calls
from evalconsole.engine.judges.builtin.runtime.models import SURE
from evalconsole.engine.schema.conversation import Message, ToolResult, Turn, UserInput
from evalconsole.engine.text.markup import normalised, visible
from evalconsole.engine.text.passages import covering, ranked, relevant, split
from evalconsole.engine.text.sentences import sentences, spaced, stems, words

PREMISES = 2  # passages that a claim is read against

_NEAREST, _DEEDS = 6, 5
_PROSE_WORDS = 8
_COVERING, _COMPARED = 4, 8  # sentences
_OF_DOCUMENTS = 12_000  # characters that are searched further
_NEARLY_ALL, _ENTAILED = 0.8, 3  # a share of words, and log odds


class Sources:
    def __init__(self, reader: Reader, turn: Turn, evidence: Evidence) -> None:
        self.reader, self._turn, self._evidence = reader, turn, evidence
        self._excerpts: dict[Sentence, list[str]] = {}
        items = [*evidence.history, *turn.items]
        self._results = [decoded(item.result) for item in items if isinstance(item, ToolResult)]
        self._results += [
            decoded(one.tool_result.result) for one in items if isinstance(one, UserInput) and one.tool_result
        ]

    @property
    def exist(self) -> bool:
        """Whether there is anything but the conversation to hold a claim against."""
        evidence = self._evidence
        has_a_reply = evidence.expected and not evidence.is_partial
        return bool(self._results or has_a_reply or evidence.instructions or evidence.documents)

    @property
    def has_results(self) -> bool:
        """Whether a tool has answered in this conversation."""
        return bool(self._results)

    @cached_property
    def are_prose(self) -> bool:
        """Whether the agent answers from text in this turn, and not from records."""
        results = [decoded(step.result) for step in self._turn.steps if isinstance(step, ToolResult)]
        values = [str(value) for _, value in leaves(results) if value is not None]
        prose = sum(len(value) for value in values if _is_prose(value))
        return 2 * prose > sum(map(len, values)) if values else bool(self._evidence.documents)

    @cached_property
    def documents(self) -> list[str]:
        """Their passages that bear on the reply."""
        texts = [document.text for document in self._evidence.documents]
        return [visible(text) for text in relevant(visible(self._turn.reply), texts, characters=_OF_DOCUMENTS)]

    @cached_property
    def prose(self) -> list[str]:
        """The passages that state facts. Instructions do not, and most of theirs hold only under a condition."""
        found = filter(_is_prose, (normalised(str(value)) for _, value in leaves(self._results)))
        return list(dict.fromkeys(passage for text in (*self.documents, *found) for passage in split(text)))

    @cached_property
    def passages(self) -> list[str]:
        evidence, turn = self._evidence, self._turn
        said = [item.text for item in evidence.history if isinstance(item, Message)]
        texts = [visible(text) for text in (evidence.expected, evidence.instructions, *said)]
        variables = [turn.variables_after] if turn.variables_after else []
        data = [text for value in (*self._results, *variables) for text in _texts_of(value)]
        # Many a tool answers only "ok", so its arguments say what was done. Those of a search prove nothing.
        for call in [] if self.are_prose else successful_calls(turn):
            data += [f"{spaced(call.name)}: {text}" for text in _texts_of(call.args)]
        return list(dict.fromkeys(passage for text in (*texts, *self.documents, *data) for passage in split(text)))

    @cached_property
    def _sentences(self) -> list[str]:
        return list(dict.fromkeys(sentence for passage in self.passages for sentence in sentences(passage)))

    @cached_property
    def vocabulary(self) -> set[str]:
        """The stems of the passages, and of what the user has said."""
        return set(stems(" ".join([*self.passages, *self.asked])))

    @property
    def deeds(self) -> list[str]:
        """The tools that succeeded in this turn, in words."""
        return list(dict.fromkeys(spaced(call.name) for call in successful_calls(self._turn)))[-_DEEDS:]

    def nearest(self, claim: Sentence) -> list[str]:
        """A few passages, the most relevant first."""
        order = [self.passages[index] for index in ranked(claim.in_full, self.passages)[:_NEAREST]]
        if len(order) <= PREMISES:
            return order
        # The sources may use other words, or another language.
        in_meaning = max(order, key=lambda passage: self.reader.models.cosine(passage, claim.text))
        return list(dict.fromkeys([order[0], in_meaning, *order]))

    def entail(self, claim: Sentence, nearest: list[str]) -> float:
        """The log odds that one of the first passages does."""
        return max((self.reader.infer(one, claim.in_full).entails for one in nearest[:PREMISES]), default=-SURE)

    def cosine(self, claim: Sentence, nearest: list[str]) -> float:
        return max((self.reader.models.cosine(one, claim.text) for one in nearest), default=0)

    def excerpt(self, claim: Sentence) -> list[str]:
        """The sentences that have the claim's words between them, and the nearest in meaning, in their own order."""
        if claim not in self._excerpts:
            order = [self._sentences[index] for index in ranked(claim.in_full, self._sentences)]
            nearest = sorted(order[:_COMPARED], key=lambda one: -self.reader.models.cosine(one, claim.text))[:1]
            chosen = {*covering(self.reader.terms(claim.text), order, _COVERING), *nearest}
            self._excerpts[claim] = [sentence for sentence in self._sentences if sentence in chosen]
        return self._excerpts[claim]

    @property
    def asked(self) -> list[str]:
        """What the user has said."""
        items = (*self._evidence.history, *self._turn.inputs)
        return [item.text or "" for item in items if isinstance(item, UserInput)]

    def state(self, claim: Sentence) -> bool:
        """Whether one passage says it in nearly the same words, so that the local model need not be asked."""
        best = [self.passages[index] for index in ranked(claim.in_full, self.passages)[:1]]
        near = [passage for passage in best if self.reader.coverage(claim.text, stems(passage)) > _NEARLY_ALL]
        return any(self.reader.infer(passage, claim.in_full).entails > _ENTAILED for passage in near)

    def agree(self, claim: Sentence) -> tuple[Decision | None, str]:
        """Whether the sentence that is most like the claim agrees with it, and that sentence."""
        passages = [self.prose[index] for index in ranked(claim.in_full, self.prose)[: PREMISES + 1]]
        if not (near := [(sentence, passage) for passage in passages for sentence in sentences(passage)]):
            return None, ""
        source, passage = near[ranked(claim.in_full, [sentence for sentence, _ in near])[0]]
        return agrees(claim, source, list(dict.fromkeys([passage, *passages[:PREMISES]]))), source


def _is_prose(text: str) -> bool:
    """Unlike a long title or address."""
    return len(words(text)) >= _PROSE_WORDS * (1 if regex.search(r"\p{Sentence_Terminal}\W*$", text) else 2)


def _texts_of(result: Json) -> Iterator[str]:
    """Prose as it is, and each record as a line of named values."""
    records = [item for items in lists_in([result]) for item in items if isinstance(item, dict)]
    for record in [result, *records]:
        fields: list[str] = []
        for path, value in leaves(record):
            if _is_prose(text := normalised(str(value))):
                yield text
            elif record is not result or not records or len(fields) < 30:
                fields.append(f"{spaced(path.rpartition('.')[2])}: {text}".lstrip(": "))
        yield ", ".join(fields)
