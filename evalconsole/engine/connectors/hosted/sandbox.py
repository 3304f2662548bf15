"""A part of Jinja that can only read JSON values, and only within a budget of time and text."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from jinja2 import ChainableUndefined, Template, Undefined, nodes
from jinja2.filters import FILTERS
from jinja2.runtime import Context, LoopContext, Macro
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.values import show
from evalconsole.engine.common.wording import listed
from evalconsole.engine.connectors.hosted.template_source import AS_WRITTEN, InstructionError
from evalconsole.engine.schema.matchers import as_text

MOST_CHARACTERS = 1_000_000
TIME_LIMIT = 1.0  # seconds of processor time

_TEXT_FILTERS = ("upper", "lower", "title", "capitalize", "trim")
_FILTERS = {*_TEXT_FILTERS, "length", "count", "default", "first", "last", "int", "float", "items", "join", "tojson"}
_TESTS = ("defined", "undefined", "none", "string", "number", "boolean", "mapping", "true", "false")
_NEVER_READ = {"self", "varargs", "kwargs", "caller"}  # Jinja's own objects
_LOOP = {"index", "index0", "first", "last", "length", "revindex"}
_ALLOWED = (
    *(nodes.Template, nodes.Output, nodes.TemplateData, nodes.If, nodes.For, nodes.Macro, nodes.Assign, nodes.Name),
    *(nodes.Const, nodes.List, nodes.Tuple, nodes.Getattr, nodes.Getitem, nodes.Filter, nodes.Test, nodes.Call),
    *(nodes.Keyword, nodes.CondExpr, nodes.Compare, nodes.Operand, nodes.And, nodes.Or, nodes.Not, nodes.Neg),
    *(nodes.Concat, nodes.Add, nodes.Sub),
)


class _Missing(ChainableUndefined):
    """A missing or null value: no comparison with it holds, and a sum with it is missing too."""

    def _never(self, _: object) -> bool:
        return False

    def _still_missing(self, _: object = None) -> "_Missing":
        return self

    __lt__ = __le__ = __gt__ = __ge__ = _never  # type: ignore[assignment]
    __add__ = __radd__ = __sub__ = __rsub__ = __neg__ = _still_missing  # type: ignore[assignment]


@dataclass
class _Rendering:
    written: list[str]
    characters: int = 0
    deadline: float = field(default_factory=lambda: time.thread_time() + TIME_LIMIT)


_rendering: ContextVar[_Rendering] = ContextVar("rendering")


def _check(size: int = 0) -> None:
    if size > MOST_CHARACTERS:
        raise InstructionError(f"the text grows past the limit of {MOST_CHARACTERS:,} characters")
    if time.thread_time() > _rendering.get().deadline:
        raise InstructionError(f"filling the text in takes over the limit of {TIME_LIMIT:g} s; simplify its loops")


def _bounded(value: Any) -> Any:
    _check(len(value) if isinstance(value, str | list | tuple) else 0)
    return value


def _emitted(value: Any) -> str:
    rendering, text = _rendering.get(), str(value)
    rendering.characters += len(text)
    _check(rendering.characters)
    return text


def _each(values: Iterable[Any]) -> Iterator[Any]:
    return map(_bounded, values)


def _or_as_written(value: Any, index: int) -> str:
    if isinstance(value, str | int | float | list | dict):
        return as_text(value)
    return "" if type(value) is Undefined else _rendering.get().written[index]  # `Undefined`: an `if` with no `else`


def _add(one: Any, other: Any) -> Any:
    if isinstance(one, list | tuple):
        raise InstructionError("“+” takes numbers or texts, not lists")
    return one + other


def _join(values: Any, separator: str = "") -> str | Undefined:
    if isinstance(values, Undefined):
        return values
    texts = [as_text(value) for value in values]
    _check(len(separator) * len(texts))
    return separator.join(texts)


def _unless_missing(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda value: value if isinstance(value, Undefined) else function(value)


class _Guard(NodeTransformer):
    """Refuses all but the allowed syntax, and puts a check around whatever can repeat or grow."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        if isinstance(node, nodes.Call) and isinstance(node.node, nodes.Getattr) and node.node.attr == "items":
            node = _through("items", node.node.node)
        if problem := _refusal(node):
            raise InstructionError(problem, node.lineno)
        node = super().generic_visit(node)
        if isinstance(node, nodes.Output):
            node.nodes = [_through("_emitted", child) for child in node.nodes]
        elif isinstance(node, nodes.For):
            node.iter = _through("_each", node.iter)
        elif isinstance(node, nodes.Filter | nodes.Concat | nodes.Add | nodes.Call | nodes.Compare):
            return _through("_bounded", node)
        return node


def _refusal(node: nodes.Node) -> str | None:
    if not isinstance(node, _ALLOWED):
        return "only variables, conditions, loops, macros, “set”, “+”, “-” and “~” can be used"
    if isinstance(node, nodes.Filter) and node.name not in {*_FILTERS, AS_WRITTEN}:
        return f"there is no filter “{node.name}”; the filters are {listed(sorted(_FILTERS), most=len(_FILTERS))}"
    if isinstance(node, nodes.Test) and node.name not in _TESTS:
        return f"there is no test “{node.name}”; the tests are {listed(_TESTS, most=len(_TESTS))}"
    if isinstance(node, nodes.Call) and not isinstance(node.node, nodes.Name):
        return "only macros can be called"
    if isinstance(node, nodes.Name) and node.name in _NEVER_READ:
        return f"“{node.name}” is a reserved name"
    is_list = isinstance(node, nodes.List) or (isinstance(node, nodes.Tuple) and node.ctx == "load")
    if is_list and not all(isinstance(item, nodes.Const) for item in node.iter_child_nodes()):
        return "a list can hold only plain texts and numbers"  # a list of lists can double in size at each step
    return None


def _through(filter_name: str, node: nodes.Node) -> nodes.Filter:
    return nodes.Filter(node, filter_name, [], [], None, None, lineno=node.lineno)


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset("+")

    def __init__(self) -> None:
        super().__init__(
            comment_start_string="\0{#",  # there are no comments: `{#` is text
            keep_trailing_newline=True,
            optimized=False,
            undefined=_Missing,
        )
        self.globals.clear()
        self.binop_table["+"] = _add
        plain = {name: FILTERS[name] for name in (*_TEXT_FILTERS, "int", "float")} | {"tojson": show}
        own = {name: _unless_missing(function) for name, function in plain.items()} | {"join": _join}
        self.filters |= own | {AS_WRITTEN: _or_as_written, "_emitted": _emitted, "_each": _each, "_bounded": _bounded}
        self.tests["none"] = lambda value: value is None or isinstance(value, Undefined)

    def getitem(self, obj: Any, argument: Any) -> Any:
        """Keys and positions only, so `order.items` is the order's items and no attribute of Python's is in reach."""
        value = None
        if isinstance(obj, dict) and isinstance(argument, str):
            value = obj.get(argument)
        elif isinstance(obj, list | tuple) and isinstance(argument, int) and -len(obj) <= argument < len(obj):
            value = obj[argument]
        elif isinstance(obj, LoopContext) and argument in _LOOP:
            value = getattr(obj, argument)
        return _Missing() if value is None else value

    def getattr(self, obj: Any, attribute: str) -> Any:
        return self.getitem(obj, attribute)

    def call(__self, __context: Context, __obj: Any, *args: Any, **kwargs: Any) -> Any:  # noqa: N805
        if not isinstance(__obj, Macro):
            raise InstructionError("only macros that the instructions define can be called")
        _check()
        return super().call(__context, __obj, *args, **kwargs)


_SANDBOX = _Sandbox()


def parse(jinja: str) -> nodes.Template:
    return _SANDBOX.parse(jinja)


def compile_guarded(jinja: str) -> Template:
    tree = _Guard().visit(parse(jinja))
    return _SANDBOX.from_string(tree.set_environment(_SANDBOX))


def render(template: Template, written: list[str], values: JsonObject) -> str:
    token = _rendering.set(_Rendering(written))
    try:
        return template.render({name: value for name, value in values.items() if value is not None})
    finally:
        _rendering.reset(token)
