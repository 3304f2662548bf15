"""One module for each resource. Adding a module here adds its routes, its part of the schema and its tools."""

import pkgutil
import re
from importlib import import_module

from apps.api.operations import REGISTERED, Operation

# What the commands call, in the order that they need it: the rest is slow to load.
_FIRST = ["agents.agents", "runs.runs", "runs.run_actions", "cases.exports", "cases.imports"]


def operations() -> list[Operation]:
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        import_module(module.name)
    return REGISTERED


def operation_at(method: str, path: str) -> tuple[Operation, dict[str, int]]:
    """With the numbers in its path."""
    shape = re.sub(r"\d+", "{}", path)
    for module in [*_FIRST, None]:
        import_module(f"{__name__}.{module}") if module else operations()
        for one in REGISTERED:
            if one.method == method and re.sub(r"\{\w+}", "{}", one.path) == shape:
                return one, dict(zip(one.path_names, map(int, re.findall(r"\d+", path)), strict=True))
    raise LookupError(path)
