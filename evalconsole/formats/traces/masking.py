"""Redaction of a conversation that arrives in pieces.

One value must get one placeholder, and be masked in spans that come after the one in which it could be recognised, but
it is never kept. So in a span a placeholder's number is a keyed fingerprint of its value, under 30 bits long.
"""

import hashlib
from collections import Counter
from collections.abc import Sequence

import regex

from evalconsole.engine.common.base import Model
from evalconsole.engine.redaction import PLACEHOLDER, Masks, Rules, mentions, redact, restore
from evalconsole.engine.redaction.places import Place, Value, rewritten
from evalconsole.formats.traces.spans import Content, Span

_WORD_START = regex.compile(r"(?<![^\W_])\S")
_NATIONAL_DIGITS = 9  # the end of a phone number, which is alike with and without its country code


class _Contents(Model):
    contents: list[Content]


def masked(spans: Sequence[Span], rules: Rules, key: bytes) -> list[Span]:
    """Masks them as one conversation, in their order. Raises `FaultError` if a pattern fails."""
    lengths = {placeholder: length for span in spans for placeholder, length in (span.masked or {}).items()}
    whole = _Contents(contents=[span.content for span in spans])
    whole, masks = redact(whole, rules, _recognised(whole, lengths, key))
    renamed = {given: _fingerprinted(_kind(given), value, key) for given, value in masks.values.items()}
    lengths |= {renamed[given]: len(value) for given, value in masks.values.items()}
    return [
        span.model_copy(
            update={"content": content, "masked": {one: lengths[one] for one in mentions(content) if one in lengths}}
        )
        for span, content in zip(spans, restore(whole, Masks(values=renamed)).contents, strict=True)
    ]


def numbered(spans: Sequence[Span]) -> list[Span]:
    """With placeholders that count from 1, as in any other conversation."""
    if not any(span.masked for span in spans):
        return list(spans)
    whole = _Contents(contents=[span.content for span in spans])
    counts, renamed = Counter[str](), {}
    for placeholder, mention in mentions(whole).items():
        counts[mention.kind] += 1
        renamed[placeholder] = f"[{mention.kind}_{counts[mention.kind]}]"
    contents = restore(whole, Masks(values=renamed)).contents
    return [span.model_copy(update={"content": content}) for span, content in zip(spans, contents, strict=True)]


def _recognised(whole: _Contents, lengths: dict[str, int], key: bytes) -> Masks:
    """The values that were masked before, and stand in these texts again."""
    shapes = {(_kind(placeholder), length) for placeholder, length in lengths.items() if _kind(placeholder) != "EMAIL"}
    found, searched = Masks(), set()

    def search(value: Value, _: Place) -> Value:
        if (text := str(value)) not in searched:
            searched.add(text)
            for start in (match.start() for match in _WORD_START.finditer(text)):
                for kind, length in shapes:
                    end = start + length
                    if end <= len(text) and not text[end : end + 1].isalnum():
                        placeholder = _fingerprinted(kind, text[start:end], key)
                        if lengths.get(placeholder) == length:
                            found.values.setdefault(placeholder, text[start:end])
        return value

    if shapes:
        rewritten(whole, search)
    return found


def _kind(placeholder: str) -> str:
    match = PLACEHOLDER.fullmatch(placeholder)
    assert match
    return match[1]


def _fingerprinted(kind: str, value: str, key: bytes) -> str:
    plain = value.casefold().replace("%40", "@")
    if kind in {"PHONE", "CARD", "IBAN", "ID"}:
        plain = "".join(filter(str.isalnum, plain))[-_NATIONAL_DIGITS if kind == "PHONE" else 0 :]
    digest = hashlib.blake2b(plain.encode(errors="replace"), key=key, digest_size=8).digest()
    return f"[{kind}_{int.from_bytes(digest) % 900_000_000}]"  # leaves room for `redact` to count on from it
