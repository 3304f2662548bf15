"""One module for each resource. Adding a module here adds its routes, its part of the schema and its tools."""

import pkgutil
from importlib import import_module

from apps.api.operations import REGISTERED, Operation


def operations() -> list[Operation]:
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        import_module(module.name)
    return REGISTERED
