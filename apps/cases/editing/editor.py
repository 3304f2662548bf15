"""Reads what either tab of an editor holds, for any type of test case."""

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import reduce
from operator import getitem
from typing import Any, Generic, Protocol, TypeVar

from pydantic import ValidationError

from apps.cases.editing.drafts import Draft, draft_path, fields_of
from apps.cases.editing.remarks import Remark
from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.schema.agents import AgentSpec
from evalconsole.engine.schema.cases import BaseCase, JudgedExpectation
from evalconsole.engine.text.placeholders import placeholder_problems, with_placeholders
from evalconsole.formats.parsing.validation import explain
from evalconsole.formats.parsing.yaml_loading import KeyPath

C = TypeVar("C", bound=BaseCase)


@dataclass(frozen=True)
class Known:
    """What a test case is checked against."""

    agent: AgentSpec
    expectations: list[JudgedExpectation]  # the shared ones
    built_in_judge: bool


@dataclass(frozen=True)
class Edited(Generic[C]):
    case: C | None  # may have blanks that are still to be filled, which are among the errors
    remarks: list[Remark]

    @property
    def finished(self) -> C | None:
        return None if any(remark.level == "error" for remark in self.remarks) else self.case


class YamlTab(Protocol[C]):
    help: str  # a template

    def write(self, case: C) -> str: ...

    def read(self, text: str, editor: "Editor[C]", known: Known, stored: C | None, base: C | None) -> Edited[C]:
        """`base` is what the UI tab last held."""


@dataclass(frozen=True)
class Editor(Generic[C]):
    """What is particular to one type of test case."""

    model: type[C]
    script: str  # the static module that draws its form
    blank: Callable[[], C]
    review: Callable[[C, Known], Iterable[Remark]]  # the rules beyond the model's own
    yaml: YamlTab[C] | None = None

    def read_draft(self, draft: Draft, known: Known, stored: C | None = None) -> Edited[C]:
        fields, mistakes = fields_of(draft)
        edited = self.read_fields(fields, known, stored)
        placed = [replace(remark, path=draft_path(draft, remark.path)) for remark in edited.remarks]
        rows_with_mistakes = {mistake.path[:-1] for mistake in mistakes}
        others = [remark for remark in placed if remark.path not in rows_with_mistakes]
        return Edited(None if mistakes else edited.case, mistakes + others)

    def read_fields(self, fields: JsonObject, known: Known, stored: C | None) -> Edited[C]:
        case: C | None
        try:
            case, remarks = self.model.model_validate(fields), []
        except ValidationError as error:
            remarks = [Remark(message, path) for path, message in explain(error, self.model)]
            only_blanks = all(details["type"] == "string_too_short" for details in error.errors())
            case = self._with_blanks(fields, [remark.path for remark in remarks]) if only_blanks else None
        case = case and with_placeholders(case, stored)
        found = list(self.remarks_on(case, known)) if case else []
        if stored and any(remark.level == "error" for remark in found):
            # A flaw that the case came with must not stand in the way of another change.
            old = set(self.remarks_on(stored, known))
            found = [replace(remark, level="warning") if remark in old else remark for remark in found]
        return Edited(case, remarks + found)

    def remarks_on(self, case: C, known: Known) -> Iterator[Remark]:
        yield from (Remark(message, path) for path, message in placeholder_problems(case, known.agent))
        yield from self.review(case, known)

    def _with_blanks(self, fields: JsonObject, blanks: list[KeyPath]) -> C | None:
        """An unfinished case can still be reviewed, and shown in the other tab."""
        filled: Any = deepcopy(fields)
        for *parents, key in blanks:
            reduce(getitem, parents, filled)[key] = "blank"
        try:
            case = self.model.model_validate(filled)
        except ValidationError:
            return None
        for *parents, key in blanks:
            owner: Any = case
            for parent in parents:
                owner = owner[parent] if isinstance(parent, int) else getattr(owner, parent)
            if isinstance(key, int):
                owner[key] = ""
            else:
                setattr(owner, key, "")
        return case
