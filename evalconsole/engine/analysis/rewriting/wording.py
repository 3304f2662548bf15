"""How a reply differs from the expected one, sentence by sentence, so that each difference can be taken alone.

Two differences are the same if they change the same words in the same clause. The names and numbers that stay may
differ, as in “Hello Anna” and “Hello Ben”, unless it is a number that changes.
"""

from bisect import bisect_right
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby, pairwise, product

import regex

from evalconsole.engine.analysis.rewriting.edits import Edit
from evalconsole.engine.text.sentences import LETTER, WORD, sentences

PLACE = "Reply"
MOST_TOKENS = 6000  # aligning is quadratic
_ALIKE = 0.4  # the share of words that makes one sentence a new wording of another
_LONGEST_END = 3  # sentences of a greeting or a farewell
_TOKEN = regex.compile(rf"(\d+(?:[.,:]\d+)+|(?:{WORD.pattern})(?:['’-]{LETTER}+)*|\X)(\s*)")
_PLACEHOLDER = regex.compile(r"(\\?)\{\{\s*([^{}\n]+?)\s*\}\}(\s*)")
_CLAUSE_ENDS = set(",;:–—、，；：،")

Values = Mapping[str, str] | None  # of a case's placeholders; `None` if its braces are only text
Span = tuple[int, int, int, int]  # from and to, among the expected tokens and then among those said
Sentences = list[tuple[str, ...]]  # each as its words


@dataclass(frozen=True, slots=True)
class _Token:
    word: str  # as it is compared
    text: str  # as it is written
    space: str
    owner: int  # which of the texts it is in
    is_filled: bool = False  # from a placeholder, which no difference may touch


@dataclass(frozen=True)
class _Difference:
    edit: Edit
    span: Span  # its sentences
    hunks: list[Span]  # the words that change in them


class Wording:
    """Expected texts beside what was said."""

    def __init__(
        self, expected: Sequence[str], said: str, values: Values = None, *, names: str = "", is_part: bool = False
    ) -> None:
        """`names` need no capital, which many scripts lack. With `is_part`, the text need only occur in the reply."""
        self._names = {word for word, _ in _TOKEN.findall(names)}
        self._texts = list(expected)
        self._old, old_starts = _read(expected, values)
        self._new, new_starts = _read([said], None)
        self._differences: list[_Difference] = []  # each after those that it covers
        if not self._old or not self._new or len(self._old) + len(self._new) > MOST_TOKENS:
            return
        old, new = _sentences(self._old, old_starts), _sentences(self._new, new_starts)
        for block in _closest(old, new) if is_part else _aligned(old, new):
            inner: list[_Difference] = []
            for a, b, c, d in [*(() if is_part else _ends(block, old, new)), block]:
                span = old_starts[a], old_starts[b], new_starts[c], new_starts[d]
                covers = frozenset(one.edit.id for one in inner if _is_within(one.span, span))
                inner += self._difference(span, covers, is_part)
            self._differences += inner

    @property
    def edits(self) -> list[Edit]:
        return [one.edit for one in self._differences]

    def accepting(self, chosen: Container[str]) -> list[str]:
        """The expected texts, with only these differences taken over."""
        tokens = list(self._old)
        taken: list[_Difference] = []
        for one in reversed(self._differences):
            if one.edit.id in chosen and not any(_overlap(one.span, other.span) for other in taken):
                taken.append(one)
        for start, end, new_start, new_end in sorted((hunk for one in taken for hunk in one.hunks), reverse=True):
            owner = self._old[start if start < end else max(start - 1, 0)].owner
            tokens[start:end] = [replace(token, owner=owner) for token in self._new[new_start:new_end]]
            if start and new_start:
                tokens[start - 1] = replace(tokens[start - 1], space=self._new[new_start - 1].space)
        texts = []
        for owner, text in enumerate(self._texts):
            before, after = ([one for one in some if one.owner == owner] for some in (self._old, tokens))
            texts.append(text if [one.word for one in before] == [one.word for one in after] else _written(after))
        return texts

    def _difference(self, block: Span, covers: frozenset[str], is_part: bool) -> Iterator[_Difference]:
        """One, unless there is none that could be accepted."""
        start, end, new_start, new_end = block
        old, new = self._old[start:end], self._new[new_start:new_end]
        spans = list(_hunks(tuple(token.word for token in old), tuple(token.word for token in new)))
        if is_part:  # what stands before and after it is no difference
            outer = [span for span in spans if span[0] == span[1] and span[0] in {0, len(old)}]
            spans = [span for span in spans if span not in outer]
            shown = new[next((s[3] for s in outer if not s[0]), 0) : next((s[2] for s in outer if s[0]), len(new))]
        else:
            shown = new
        if not spans or any(_touches_placeholder(old, span) for span in spans):
            return
        changed = [([one.word for one in old[a:b]], [one.word for one in new[c:d]]) for a, b, c, d in spans]
        has_number = any(character.isdigit() for pair in changed for words in pair for character in "".join(words))
        key = changed, [one.word for one in old] if has_number else list(_clauses(old, spans, self._names))
        edit = Edit.of(PLACE, _written(old), _written(shown), key=key, is_wording=not has_number)
        hunks = [(start + a, start + b, new_start + c, new_start + d) for a, b, c, d in spans]
        yield _Difference(replace(edit, covers=covers), block, hunks)


def filled(text: str, values: Values) -> str:
    return text if values is None else _PLACEHOLDER.sub(lambda found: _value(found, values) + found[3], text)


def _value(found: regex.Match[str], values: Mapping[str, str]) -> str:
    written = found[0].rstrip()
    return written[1:] if found[1] else values.get(found[2], written)


def _read(texts: Sequence[str], values: Values) -> tuple[list[_Token], list[int]]:
    """The tokens, and where among them each sentence starts and the last one ends."""
    tokens: list[_Token] = []
    starts = []
    for owner, text in enumerate(texts):
        text, offsets, at = f"{text.strip()} ", [0], 0
        for sentence in sentences(text):
            found = text.find(sentence, at)
            offsets += [found] if at else []
            at = found + len(sentence)
        numbered = [(bisect_right(offsets, offset), token) for offset, token in _tokens(text, owner, values)]
        for _, members in groupby(numbered, key=lambda pair: pair[0]):
            starts.append(len(tokens))
            tokens += [token for _, token in members]
    return tokens, [*starts, len(tokens)]


def _tokens(text: str, owner: int, values: Values) -> Iterator[tuple[int, _Token]]:
    at = len(text) - len(text.lstrip())
    while at < len(text):
        if values is not None and (found := _PLACEHOLDER.match(text, at)):
            *others, last = [word for word, _ in _TOKEN.findall(_value(found, values).strip())] or [""]
            yield from ((at, _Token(word, "", "", owner, is_filled=True)) for word in others)
            yield at, _Token(last, found[0].rstrip(), found[3], owner, is_filled=True)
        else:
            found = _TOKEN.match(text, at)
            assert found
            yield at, _Token(found[1].replace("’", "'"), found[1], found[2], owner)
        at = found.end()


def _written(tokens: list[_Token]) -> str:
    return "".join(token.text + token.space for token in tokens).strip()


def _sentences(tokens: list[_Token], starts: list[int]) -> Sentences:
    return [tuple(token.word for token in tokens[start:end]) for start, end in pairwise(starts)]


def _aligned(old: Sentences, new: Sentences) -> Iterator[Span]:
    """The runs of sentences that differ, each as small as can be told."""
    for change, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if change != "equal":
            yield from _paired(old, new, (start, end, new_start, new_end))


def _paired(old: Sentences, new: Sentences, span: Span) -> Iterator[Span]:
    """The most alike two belong together, and then likewise before and after them."""
    start, end, new_start, new_end = span
    pairs = ((_likeness(old[at], new[to]), -at, -to) for at in range(start, end) for to in range(new_start, new_end))
    likeness, at, to = max(pairs, default=(0, 0, 0))
    if likeness >= _ALIKE:
        yield from _paired(old, new, (start, -at, new_start, -to))
        yield -at, 1 - at, -to, 1 - to
        yield from _paired(old, new, (1 - at, end, 1 - to, new_end))
    elif start < end or new_start < new_end:
        yield span


def _ends(block: Span, old: Sentences, new: Sentences) -> Iterator[Span]:
    """Where all is worded anew, one reply cannot tell where a greeting stops or a farewell starts. Many replies can."""
    start, end, new_start, new_end = block
    if (end - start, new_end - new_start) == (1, 1) and _likeness(old[start], new[new_start]) >= _ALIKE:
        return
    sizes = list(
        product(range(min(end - start, _LONGEST_END) + 1), range(1, min(new_end - new_start, _LONGEST_END) + 1))
    )
    spans = [(0, gone, 0, come) for gone, come in sizes] if start == new_start == 0 else []
    if (end, new_end) == (len(old), len(new)):
        spans += [(end - gone, end, new_end - come, new_end) for gone, come in sizes]
    yield from (span for span in spans if span != block)


def _is_within(inner: Span, outer: Span) -> bool:
    return outer[0] <= inner[0] <= inner[1] <= outer[1] and outer[2] <= inner[2] <= inner[3] <= outer[3]


def _overlap(one: Span, other: Span) -> bool:
    return any(one[side] < other[side + 1] and other[side] < one[side + 1] for side in (0, 2))


def _closest(old: Sentences, new: Sentences) -> Iterator[Span]:
    """As many sentences as the part has, if some have much of it."""
    wanted = {word for sentence in old for word in sentence if word[:1].isalnum()}
    runs = [(at, min(at + len(old), len(new))) for at in range(max(len(new) - len(old), 0) + 1)]
    shared, start, end = max((len(wanted.intersection(sum(new[a:b], ()))), -a, b) for a, b in runs)
    if len(runs) == 1 or shared >= _ALIKE * len(wanted):
        yield 0, len(old), -start, end


def _likeness(one: tuple[str, ...], other: tuple[str, ...]) -> float:
    ones, others = ({word for word in words if word[:1].isalnum()} for words in (one, other))
    return 2 * len(ones & others) / (len(ones) + len(others) or 1)


@lru_cache(maxsize=256)
def _hunks(old: tuple[str, ...], new: tuple[str, ...]) -> tuple[Span, ...]:
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return tuple((a, b, c, d) for change, a, b, c, d in changes if change != "equal")


def _touches_placeholder(old: list[_Token], span: Span) -> bool:
    start, end = span[:2]
    return any(token.is_filled for token in old[start:end]) or bool(start and not old[start - 1].text)


def _clauses(old: list[_Token], spans: list[Span], names: set[str]) -> Iterator[str]:
    """The words of the clauses that change, with a blank for each run of names and numbers."""
    ends = [at + 1 for at, token in enumerate(old) if token.word in _CLAUSE_ENDS]
    for start, end in pairwise([0, *ends, len(old)]):
        if any((a < end and b > start) or (a == b and start <= a <= end) for a, b, _, _ in spans):
            words = (_unless_particular(old[at], names, is_first=not at) for at in range(start, end))
            yield from (word for word, _ in groupby(words))


def _unless_particular(token: _Token, names: set[str], *, is_first: bool) -> str:
    is_name = token.word in names or (token.word[:1].isupper() and not is_first)
    return "" if token.is_filled or is_name or any(map(str.isdigit, token.word)) else token.word
