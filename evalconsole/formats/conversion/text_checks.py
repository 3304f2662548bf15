"""Other tools' checks of a reply's text, as expected messages."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any, Literal

from evalconsole.engine.common import limits
from evalconsole.engine.schema.cases import ExpectedMessage

How = Literal["contains", "equals", "starts", "pattern"]

# What `contains` and `equals` take as the same by themselves.
_ALIKE = {**dict.fromkeys("'’‘", "['’‘]"), **dict.fromkeys('"“”', '["“”]'), **dict.fromkeys("-‑–—", "[-‑–—]")}
_SPECIAL = re.compile(r"""\s+|[\\.^$*+?{}\[\]|()'’‘"“”‑–—-]""")
_INVISIBLE = re.compile(r"[\u00ad\u200b\ufeff]")
_FRAMES = {"contains": "{}", "equals": r"^\s*{}\s*$", "starts": r"^\s*{}", "pattern": "{}"}
_FLAGS = re.compile(r"\(\?([a-z]+)\)")


def escaped(text: str) -> str:
    """A pattern for the text, however it is spaced and typeset."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    return _SPECIAL.sub(lambda found: _ALIKE.get(found[0], r"\s+" if found[0].isspace() else f"\\{found[0]}"), text)


def text_checks(
    texts: Sequence[str], how: How, *, any_case: bool = False, needs_all: bool = False, negated: bool = False
) -> list[ExpectedMessage]:
    """The reply has one of the texts, or with `needs_all` each. With `negated`, that is what must not hold."""
    texts = list(dict.fromkeys(text if how == "pattern" else text.strip() for text in texts if text.strip()))
    any_case = any_case and any(text.lower() != text.upper() for text in texts)
    patterns = [_pattern(text, how, any_case) for text in texts]
    if not texts:
        return []
    if negated and needs_all and len(texts) > 1:
        together = "".join(rf"(?=[\s\S]*{_group(pattern)})" for pattern in patterns)
        return [ExpectedMessage(text="", must_not_match=[f"^{together}"])]
    if negated:
        # `must_not_contain` disregards case, and so would find “AI” in “said”.
        is_plain = how == "contains" and (any_case or all(text == text.lower() for text in texts))
        key, values = ("must_not_contain", texts) if is_plain else ("must_not_match", patterns)
        starts = range(0, len(values), limits.TEXTS_PER_REPLY)
        return [_message("", **{key: values[at : at + limits.TEXTS_PER_REPLY]}) for at in starts]
    is_plain = how in {"contains", "equals"} and not any_case
    match, values = (how, texts) if is_plain else ("pattern", patterns)
    if needs_all:
        return [_message(value, match=match) for value in values]
    if len(values) > limits.TEXTS_PER_REPLY:
        return [_message("|".join(map(_group, patterns)), match="pattern")]
    return [_message(values[0], match=match, alternatives=values[1:])]


def _message(text: str, **fields: Any) -> ExpectedMessage:
    return ExpectedMessage(text=text, **fields)


def _pattern(text: str, how: How, any_case: bool) -> str:
    return "(?i)" * any_case + _FRAMES[how].format(text if how == "pattern" else escaped(text))


def _group(pattern: str) -> str:
    flags = _FLAGS.match(pattern)
    return f"(?{flags[1]}:{pattern[flags.end() :]})" if flags else f"(?:{pattern})"
