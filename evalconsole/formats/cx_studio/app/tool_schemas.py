"""Tool declarations from Google's schemas and from OpenAPI documents."""

from collections.abc import Iterator

from evalconsole.engine.common.base import Json, JsonObject
from evalconsole.formats.cx_studio.tidying import camel_case, whole_numbers
from evalconsole.formats.parsing.nodes import Node

_METHODS = ("get", "post", "put", "patch", "delete")
_KEPT = {"description", "enum", "required", "format", "default", "minimum", "maximum", "pattern"}
_DEPTH = 10
_PARTS = 2000  # of one schema: references can be circular, or multiply


class SchemaReader:
    """References are followed within `document` only."""

    def __init__(self, document: Json) -> None:
        self._document, self._parts = document, 0

    def followed(self, part: Json) -> JsonObject:
        reference = (part.get("$ref") or part.get("ref")) if isinstance(part, dict) else None
        if isinstance(reference, str):
            part = self._document
            for key in reference.removeprefix("#/").split("/"):
                part = part.get(key) if isinstance(part, dict) else None
        return part if isinstance(part, dict) else {}

    def schema(self, written: Json, depth: int = 0) -> JsonObject:
        self._parts += 1
        schema: JsonObject = {}
        for spelled, value in self.followed(written).items() if depth <= _DEPTH and self._parts <= _PARTS else ():
            match key := camel_case(spelled), value:
                case "type", str(kind) if "UNSPECIFIED" not in kind:
                    schema[key] = kind.lower()
                case "properties", dict(properties):
                    schema[key] = {name: self.schema(each, depth + 1) for name, each in properties.items()}
                case "items", _:
                    schema[key] = self.schema(value, depth + 1)
                case "anyOf" | "oneOf" | "allOf", list(choices):
                    schema[key] = [self.schema(each, depth + 1) for each in choices]
                case _ if key in _KEPT:
                    schema[key] = whole_numbers(value)
        return schema


def operations(document: Node) -> Iterator[tuple[str, str, JsonObject]]:
    """The id, description and parameters of each."""
    for path in (document["paths"][name] for name in document["paths"].mapping()):
        for operation in (path[method] for method in _METHODS if path[method]["operationId"]):
            reader = SchemaReader(document.value)
            body = Node(reader.followed(operation["requestBody"].value), operation.path, operation.findings)
            schema = reader.schema(body["content"]["application/json"]["schema"].value)
            own, needed = schema.get("properties"), schema.get("required")
            properties, required = own if isinstance(own, dict) else {}, needed if isinstance(needed, list) else []
            for written in (*path["parameters"].items(), *operation["parameters"].items()):
                parameter = reader.followed(written.value)
                if isinstance(name := parameter.get("name"), str):
                    described = {key: parameter[key] for key in ("description",) if key in parameter}
                    properties[name] = reader.schema(parameter.get("schema")) | described
                    required += [name] if parameter.get("required") and name not in required else []
            parameters: JsonObject = {"type": "object", "properties": properties, "required": required}
            description = (operation["description"] or operation["summary"]).text()
            yield operation["operationId"].name(), description, parameters
