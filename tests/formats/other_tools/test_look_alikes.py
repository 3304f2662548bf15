import pytest

from tests.formats.other_tools.trying import read


@pytest.mark.parametrize(
    ("document", "seems"),
    [
        ({"tests": [{"name": "lint", "run": "make lint"}], "image": "python"}, "another kind, with the keys “tests”"),
        ({"conversations": ["Hi", "Hello"]}, "another kind"),
        ({"connector": "USB-C"}, "another kind"),
        ({"stories": [{"story": "greets", "steps": [{"intent": "greet"}]}]}, "Rasa's stories"),
        ({"criteria": {"response_match_score": 0.8}}, "ADK's evaluation criteria"),
        ({"displayName": "Parcels", "defaultLanguageCode": "en"}, "describes a Dialogflow CX agent"),
    ],
)
def test_a_tool_is_named_only_on_its_own_marks(document, seems):
    [error] = read(document).errors
    assert seems in error.message
