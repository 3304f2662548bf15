"""The local language model: read at the first token of its answer, or left to write one line."""

import ctypes
import platform
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.llm.local.granite import EARLY_LAYERS, GRANITE, HEAD_WIDTH, KEY_HEADS, LAYERS, ROTARY_BASE
from evalconsole.engine.llm.local.probe import probe
from evalconsole.engine.llm.local.session import CORES, Floats, Input, Session

Memory = Floats  # of some tokens: [each layer's keys and values, 1, head, token, width of a head]

_TOKENS = 3  # that axis
_CHUNK = 256  # tokens of a text in one run: more take more memory, and no less time
_MAX_TOKENS = 3000
_REMEMBERED_TOKENS = _MAX_TOKENS + 500  # each takes 160 kB
_MAX_WRITTEN = 160
_TOO_LONG = "The texts are too long for the local model. Connect a language model."
_MAX_THREADS = 16
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_KEPT = 2**22  # bytes


class Prompt(NamedTuple):
    context: tuple[str, ...]  # the instructions, then each part of the material
    question: str

    @classmethod
    def of(cls, instructions: str, material: Sequence[str], question: str) -> "Prompt":
        return cls((instructions, *filter(None, material)), question)


class _Text(NamedTuple):
    tokens: list[int]
    after: list[Memory]


class _Read(NamedTuple):
    state: Floats  # at the last token
    memory: Memory


class LocalModel:
    """For one thread at a time. Each part of the material is read once, so a growing conversation is not reread."""

    def __init__(self) -> None:
        _return_freed_memory()
        self._session = session = Session(GRANITE, threads=min(CORES, _MAX_THREADS))
        self._system, self._user, self._answer = (
            session.encode(f"{before}<|start_of_role|>{role}<|end_of_role|>", is_template=True)
            for before, role in (("", "system"), ("<|end_of_text|>\n", "user"), ("<|end_of_text|>\n", "assistant"))
        )
        [self._end] = session.encode("<|end_of_text|>", is_template=True)
        yes, no = session.embed([*session.encode("Yes"), *session.encode("No")])
        self._yes_over_no = yes - no
        self._remembered: LRUCache[tuple[int, tuple[str, ...]], Memory] = LRUCache(_REMEMBERED_TOKENS, _length)

    def odds(self, prompts: Sequence[Prompt], layers: int) -> list[float]:
        """The log odds of Yes against No, after `EARLY_LAYERS` or all `LAYERS`."""
        weights, bias = (self._yes_over_no, 0.0) if layers == LAYERS else (probe().weights, probe().bias)
        return [float((state * weights).sum()) + bias for state in self.states(prompts, layers)]

    def states(self, prompts: Sequence[Prompt], layers: int) -> list[Floats]:
        """Where the answer would begin."""
        return [state for state, _ in self._read(self._questions(prompts, layers), layers)]

    def write(self, prompt: Prompt, opening: str, variant: int) -> str:
        """The likeliest way from `opening` to the end of the line or quotation. Each `variant` begins differently."""
        [(asked, after)] = self._questions([prompt], LAYERS)
        [(state, memory)] = self._read([_Text([*asked, *self._session.encode(opening)], after)], LAYERS)
        tokens: list[int] = []
        while len(tokens) < _MAX_WRITTEN:
            tokens.append(token := self._session.likeliest(state)[0 if tokens else variant])
            if token == self._end or any(end in self._session.decode([token]) for end in '"\n'):
                break
            after = [*after, memory]
            [(state, memory)] = self._read([_Text([token], after)], LAYERS)
        return (
            self._session.decode([one for one in tokens if one != self._end])
            .partition("\n")[0]
            .partition('"')[0]
            .strip()
        )

    def _questions(self, prompts: Sequence[Prompt], layers: int) -> list[_Text]:
        """Reads what is new of their contexts."""
        encode = self._session.encode
        if any(sum(len(encode(text)) for text in (*one.context[1:], one.question)) > _MAX_TOKENS for one in prompts):
            raise FaultError(Party.JUDGE, _TOO_LONG)
        known: dict[tuple[str, ...], Memory] = {}

        def memory_of(context: tuple[str, ...]) -> list[Memory]:
            return [known[context[: end + 1]] for end in range(len(context))]

        for depth in range(1, max(len(one.context) for one in prompts) + 1):
            wanted = dict.fromkeys(one.context[:depth] for one in prompts if len(one.context) >= depth)
            known |= {one: self._remembered[layers, one] for one in wanted if (layers, one) in self._remembered}
            unread = [context for context in wanted if context not in known]
            before, after = (self._system, self._user) if depth == 1 else ([], [])
            texts = [_Text([*before, *encode(context[-1]), *after], memory_of(context[:-1])) for context in unread]
            self._make_room(sum(len(text.tokens) for text in texts))
            for context, read in zip(unread, self._read(texts, layers), strict=True):
                known[context] = self._remembered[layers, context] = read.memory
        return [_Text([*encode(one.question), *self._answer], memory_of(one.context)) for one in prompts]

    def _make_room(self, tokens: int) -> None:
        """Before they are read, which for a moment takes twice their memory."""
        while self._remembered and self._remembered.currsize + tokens > _REMEMBERED_TOKENS:
            self._remembered.popitem()

    def _read(self, texts: Sequence[_Text], layers: int) -> list[_Read]:
        chunks = [np.array_split(text.tokens, ceil(len(text.tokens) / _CHUNK)) for text in texts]
        found: list[list[_Read]] = [[] for _ in texts]
        for step in range(max(map(len, chunks), default=0)):
            going = {
                index: _Text(chunks[index][step].tolist(), [*text.after, *(one.memory for one in found[index])])
                for index, text in enumerate(texts)
                if step < len(chunks[index])
            }
            for index, read in zip(going, self._run(list(going.values()), layers), strict=True):
                found[index].append(read)
        return [_Read(reads[-1].state, np.concatenate([one.memory for one in reads], _TOKENS)) for reads in found]

    def _run(self, texts: Sequence[_Text], layers: int) -> list[_Read]:
        shared = {id(part): part for text in texts for part in text.after}
        sizes = [_length(part) for part in shared.values()]
        places = dict(zip(shared, np.split(np.arange(sum(sizes)), np.cumsum(sizes)), strict=False))
        earlier = [np.array([at for part in text.after for at in places[id(part)]], np.int64) for text in texts]
        lengths = [len(before) + len(text.tokens) for before, text in zip(earlier, texts, strict=True)]
        angles = np.outer(np.arange(max(lengths)), ROTARY_BASE ** -(np.arange(0, HEAD_WIDTH, 2) / HEAD_WIDTH))
        parts = [np.zeros((2 * layers, 1, KEY_HEADS, 0, HEAD_WIDTH), np.float32), *shared.values()]

        def inputs(own: range) -> dict[str, Input]:
            memory = np.concatenate([part[2 * own.start : 2 * own.stop] for part in parts], _TOKENS)
            return {
                "cos": np.cos(angles).astype(np.float32),
                "sin": np.sin(angles).astype(np.float32),
                "earlier": earlier,
                "last": [np.array([length - 1], np.int32) for length in lengths],
                "length": [np.array(length, np.int32) for length in lengths],
                "kept": ends - 1 if own.stop == layers else np.arange(ends[-1]),
                **{f"memory{index}": one for index, one in enumerate(memory, 2 * own.start)},
            }

        tokens = [text.tokens for text in texts]
        ends = np.cumsum(list(map(len, tokens)), dtype=np.int64)
        states, rows, *new = self._session.run(tokens, **inputs(range(EARLY_LAYERS)))
        if layers > EARLY_LAYERS:
            states, _, *late = self._session.run_late(tokens, rows=rows, **inputs(range(EARLY_LAYERS, layers)))
            new += late
        memories = np.split(np.moveaxis(np.stack(new), 1, _TOKENS), ends[:-1], _TOKENS)
        return [_Read(state, memory) for state, memory in zip(states, memories, strict=True)]


def _return_freed_memory() -> None:
    """Or glibc keeps up to 64 MB for each thread that has run the model."""
    if platform.libc_ver()[0] == "glibc":
        for option in (_M_MMAP_THRESHOLD, _M_TRIM_THRESHOLD):
            ctypes.CDLL(None).mallopt(option, _KEPT)


def _length(memory: Memory) -> int:
    return int(memory.shape[_TOKENS])
