"""JSON values as people type them into a text box, given the type that is declared for them."""

from django import forms

from evalconsole.engine.common.base import Json
from evalconsole.engine.common.values import parse_json, show, type_name

EXAMPLES = {
    "integer": "a whole number, such as 3",
    "number": "a number, such as 12.5",
    "boolean": "true or false",
    "object": 'JSON, such as {"city": "Oslo"}',
    "array": 'a JSON list, such as ["a", "b"]',
}


def value_from_text(text: str, declared: str) -> Json:
    """Raise `forms.ValidationError` unless the text is a value of the declared type."""
    if declared == "string":
        return text
    mistake = forms.ValidationError(f"Enter {EXAMPLES.get(declared, 'JSON')}.")
    try:
        value = parse_json(text.lower() if declared == "boolean" else text)
    except ValueError:
        raise mistake from None
    fits = type(value) is int if declared == "integer" else type_name(value) == declared
    if declared in EXAMPLES and not fits:
        raise mistake
    return value


def text_from_value(value: Json) -> str:
    return value if isinstance(value, str) else show(value)
