"""Rewrites instructions as plain Jinja, line for line, so that errors name the line that the author sees."""

import json
import re
from dataclasses import dataclass, field

ALL_VARIABLES = "_variables"  # for names that Jinja cannot spell, such as `caller-id`
AS_WRITTEN = "_or_as_written"

_PARTS = re.compile(
    r"""(?P<raw>\{%[-+]?\s*raw\s*[-+]?%\})
    | (?P<else_if>\{%[-+]?\s*)else[ \t]+if\b
    | (?P<json>\{{2,9}(?=\s*(?:"[^"\n]*"\s*:|\})))
    | \{\{(?P<left>-?)(?P<expression>[^{}]*?)(?P<right>-?)\}\}
    | \{@(?P<kind>TOOL|AGENT|WIDGET)[ \t]*:(?P<name>[^{}\n]*)\}
    | \{@(?P<edge>start|end)(?P<section>(?:Modality|Channel)_[^{}\n]*)\}
    | (?P<brace>\{(?=\{[%@{]))
    """,
    re.VERBOSE,
)
_END_RAW = re.compile(r"\{%[-+]?\s*endraw\s*[-+]?%\}")
_ODD_NAME = re.compile(r"(?P<name>[^\W\d]\w*(?:[- ](?!(?:if|and|or|in|is|not)\b)\w+)+)(?P<path>(?:\.\w+)*)")


class InstructionError(ValueError):
    def __init__(self, problem: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {problem}" if line else problem)


@dataclass(frozen=True)
class Reference:
    kind: str  # tool, agent, widget or variable
    name: str
    line: int


@dataclass
class Source:
    jinja: str = ""
    written: list[str] = field(default_factory=list)  # each `{{ ... }}`, to stand where its value is missing
    references: list[Reference] = field(default_factory=list)


def translate(text: str) -> Source:
    source, pieces, position, line = Source(), [], 0, 1
    sections: list[tuple[str, int]] = []
    while part := _PARTS.search(text, position):
        line += text.count("\n", position, part.start())
        end, piece = part.end(), _rewrite(part, line, source, sections)
        if part["raw"]:
            closing = _END_RAW.search(text, end)
            end = closing.end() if closing else len(text)
            piece = text[part.start() : end]
        pieces += [text[position : part.start()], piece]
        line += text.count("\n", part.start(), end)
        position = end
    if sections:
        section, line = sections[-1]
        raise InstructionError(f"{{@start{section}}} is never closed; add {{@end{section}}}", line)
    source.jinja = "".join([*pieces, text[position:]])
    return source


def _rewrite(part: re.Match[str], line: int, source: Source, sections: list[tuple[str, int]]) -> str:
    if part["else_if"]:
        return f"{part['else_if']}elif"
    if part["json"] or part["brace"]:
        return f'{{{{ "{part[0]}" }}}}'
    if part["kind"]:
        source.references.append(Reference(part["kind"].lower(), part["name"].strip(), line))
        return part["name"].strip()
    if part["edge"]:
        return _section_edge(part["edge"], part["section"].strip(), line, sections)
    if part["raw"]:
        return part[0]
    expression = part["expression"]
    if (odd := _ODD_NAME.fullmatch(expression.strip())) and not expression.strip().startswith("not "):
        source.references.append(Reference("variable", odd["name"], line))
        expression = expression.replace(odd["name"], f'{ALL_VARIABLES}["{odd["name"]}"]', 1)
    source.written.append(part[0])
    return f"{{{{{part['left']} ({expression})|{AS_WRITTEN}({len(source.written) - 1}) {part['right']}}}}}"


def _section_edge(edge: str, section: str, line: int, sections: list[tuple[str, int]]) -> str:
    kind, _, value = section.lower().partition("_")
    if edge == "end":
        if not sections or sections.pop()[0].lower() != section.lower():
            raise InstructionError(f"{{@end{section}}} closes no {{@start{section}}}", line)
        return "{% endif %}"
    if kind == "modality" and value not in {"text", "voice"}:
        raise InstructionError(f"{{@start{section}}} names no modality; write Text or Voice", line)
    sections.append((section, line))
    return f"{{% if _session.{kind}|lower == {json.dumps(value, ensure_ascii=False)} %}}"
