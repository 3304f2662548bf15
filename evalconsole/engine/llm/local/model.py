"""The local language model: read at the first token of its answer, or left to write one line."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from cachetools import LRUCache

from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.llm.local.granite import GRANITE, HEAD_WIDTH, KEY_HEADS, LAYERS, ROTARY_BASE
from evalconsole.engine.llm.local.session import CORES, Floats, Session

Memory = list[Floats]  # each layer's keys and values

_CHUNK = 256  # tokens in one run: more take more memory, and no less time
_MAX_TOKENS = 3000
_REMEMBERED_TOKENS = _MAX_TOKENS + 500  # each takes 160 kB
_MAX_WRITTEN = 160
_TOO_LONG = "The texts are too long for the local model. Connect a language model."
_MAX_THREADS = 16


class LocalModel:
    """For one thread at a time. Each part of the material is read once, so a growing conversation is not reread."""

    def __init__(self) -> None:
        self._session = session = Session(GRANITE, threads=min(CORES, _MAX_THREADS))
        self._system, self._user, self._answer = (
            session.encode(f"{before}<|start_of_role|>{role}<|end_of_role|>", is_template=True)
            for before, role in (("", "system"), ("<|end_of_text|>\n", "user"), ("<|end_of_text|>\n", "assistant"))
        )
        [self._end] = session.encode("<|end_of_text|>", is_template=True)
        yes, no = session.embed([*session.encode("Yes"), *session.encode("No")])
        self._yes_over_no = yes - no
        self._remembered: LRUCache[tuple[str, ...], Memory] = LRUCache(_REMEMBERED_TOKENS, _length)

    def odds(self, instructions: str, material: Sequence[str], question: str) -> float:
        """The log odds of Yes against No."""
        state, _ = self._ask(instructions, material, question)
        return float((state * self._yes_over_no).sum())

    def write(self, instructions: str, material: Sequence[str], request: str, opening: str, variant: int) -> str:
        """The likeliest way from `opening` to the end of the line or quotation. Each `variant` begins differently."""
        state, memory = self._ask(instructions, material, request, opening)
        tokens: list[int] = []
        while len(tokens) < _MAX_WRITTEN:
            logits = self._session.logits(state)
            tokens.append(token := int(logits.argmax() if tokens else np.argsort(-logits)[variant]))
            if token == self._end or any(end in self._session.decode([token]) for end in '"\n'):
                break
            state, memory = self._read([token], memory)
        return (
            self._session.decode([one for one in tokens if one != self._end])
            .partition("\n")[0]
            .partition('"')[0]
            .strip()
        )

    def _ask(self, instructions: str, material: Sequence[str], last: str, opening: str = "") -> tuple[Floats, Memory]:
        encode = self._session.encode
        texts = (instructions, *filter(None, material))
        parts = [[*self._system, *encode(instructions), *self._user], *map(encode, texts[1:])]
        if sum(map(len, parts[1:])) + len(encode(last)) > _MAX_TOKENS:
            raise FaultError(Party.JUDGE, _TOO_LONG)
        memory = [np.zeros((1, KEY_HEADS, 0, HEAD_WIDTH), np.float32)] * (2 * LAYERS)
        known: list[Memory] = []
        while len(known) < len(parts) and (part := self._remembered.get(texts[: len(known) + 1])):
            known.append(part)
        memory = [np.concatenate(pieces, axis=2) for pieces in zip(memory, *known, strict=True)]
        for index in range(len(known), len(parts)):
            memory = self._read(parts[index], memory)[1]
            self._remembered[texts[: index + 1]] = [one[:, :, -len(parts[index]) :].copy() for one in memory]
        return self._read([*encode(last), *self._answer, *encode(opening)], memory)

    def _read(self, tokens: list[int], memory: Memory) -> tuple[Floats, Memory]:
        state = np.zeros(0, np.float32)
        for chunk in np.array_split(tokens, ceil(len(tokens) / _CHUNK)):
            length = _length(memory) + len(chunk)
            angles = np.outer(np.arange(length), ROTARY_BASE ** -(np.arange(0, HEAD_WIDTH, 2) / HEAD_WIDTH))
            state, *memory = self._session.run(
                chunk.tolist(),
                cos=np.cos(angles).astype(np.float32),
                sin=np.sin(angles).astype(np.float32),
                last=np.array([length - 1], np.int32),
                length=np.array(length, np.int32),
                **{f"memory{index}": tensor for index, tensor in enumerate(memory)},
            )
        return state, memory


def _length(memory: Memory) -> int:
    return int(memory[0].shape[2])
