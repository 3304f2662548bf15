"""The local language model, read at the first token of its answer."""

from math import ceil

import numpy as np
from cachetools import LRUCache

from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.llm.local.granite import GRANITE, HEAD_WIDTH, KEY_HEADS, LAYERS, ROTARY_BASE
from evalconsole.engine.llm.local.session import CORES, Floats, Session

Memory = list[Floats]  # each layer's keys and values

_CHUNK = 256  # tokens in one run: more take more memory, and no less time
_REMEMBERED_TOKENS = 1000  # of instructions; each token takes 160 kB
_MAX_TOKENS = 3000
_TOO_LONG = "The texts are too long for the local model. Connect a language model to judge them."
_MAX_THREADS = 16


class LocalModel:
    """For one thread at a time."""

    def __init__(self) -> None:
        self._session = session = Session(GRANITE, threads=min(CORES, _MAX_THREADS))
        self._system, self._user, self._answer = (
            session.encode(f"{before}<|start_of_role|>{role}<|end_of_role|>", is_template=True)
            for before, role in (("", "system"), ("<|end_of_text|>\n", "user"), ("<|end_of_text|>\n", "assistant"))
        )
        yes, no = session.embed([*session.encode("Yes"), *session.encode("No")])
        self._yes_over_no = yes - no
        self._instructions: LRUCache[str, Memory] = LRUCache(_REMEMBERED_TOKENS, _length)
        self._material: dict[tuple[str, str], Memory] = {}

    def odds(self, instructions: str, material: str, question: str) -> float:
        """The log odds of Yes against No. Instructions, and the latest material, are read once for all questions."""
        encode = self._session.encode
        if instructions not in self._instructions:
            nothing = [np.zeros((1, KEY_HEADS, 0, HEAD_WIDTH), np.float32)] * (2 * LAYERS)
            self._instructions[instructions] = self._read([*self._system, *encode(instructions), *self._user], nothing)[
                1
            ]
        if len(tokens := encode(material)) + len(encode(question)) > _MAX_TOKENS:
            raise FaultError(Party.JUDGE, _TOO_LONG)
        if (instructions, material) not in self._material:
            self._material.clear()
            self._material[instructions, material] = self._read(tokens, self._instructions[instructions])[1]
        state = self._read([*encode(question), *self._answer], self._material[instructions, material])[0]
        return float((state * self._yes_over_no).sum())

    def _read(self, tokens: list[int], memory: Memory) -> tuple[Floats, Memory]:
        state = np.zeros(0, np.float32)
        for chunk in np.array_split(tokens, ceil(len(tokens) / _CHUNK)) if tokens else []:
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
