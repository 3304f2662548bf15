"""Judged expectations that a file gives as bare prompts."""

import zlib

from evalconsole.engine.schema.cases import JudgedExpectation

_NAME_LENGTH = 80


def expectation_for(prompt: str, name: str = "") -> JudgedExpectation:
    """Unless it has a name, it is named after its prompt, in a way that keeps prompts with one beginning apart."""
    line = " ".join("".join(letter if letter >= " " else " " for letter in prompt).split())
    if len(line) > _NAME_LENGTH:
        line = f"{line[: _NAME_LENGTH - 10].rstrip()}… ({zlib.crc32(line.encode()) & 0xFFFFFF:06x})"
    return JudgedExpectation(name=name or line or "Expectation", prompt=prompt.strip())
