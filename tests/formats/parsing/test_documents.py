import pytest
import yaml
from hypothesis import given, settings

from evalconsole.formats.parsing.documents import load_document
from evalconsole.formats.parsing.dumping import dump, dump_yaml
from evalconsole.formats.problems import UnreadableError
from tests.formats.strategies import AWKWARD, json_values, seeded


def refusal(text, file="a.yaml"):
    with pytest.raises(UnreadableError) as caught:
        load_document(text, file)
    [problem] = caught.value.problems
    return problem


@pytest.mark.parametrize("text", ["NO", "on", "00123", "2024-01-02", "12:30", "1_000", "+4930123", ".inf", "1e999"])
def test_text_that_older_yaml_would_convert_stays_text(text):
    assert load_document(f"key: {text}").value == {"key": text}


def test_numbers_booleans_and_null_keep_their_types():
    value = load_document("[107505301260286111, -2.5, 1.23456789E8, TRUE, ~, '7', !!str 8]").value
    assert repr(value) == repr([107505301260286111, -2.5, 123456789.0, True, None, "7", "8"])


def test_aliases_and_merges_are_resolved():
    assert load_document("a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}").value["b"] == {"x": 1, "y": 3}


LAUGHS = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12))
CHAIN = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(70))


@pytest.mark.parametrize(
    ("text", "file", "line", "cause"),
    [
        ("a: 1\nb: 2\na: 3", "a.yaml", 3, "“a” is here twice"),
        ('{\n\t"a": "\\ud83d\\ude42",\n\t"a": 2\n}', "a.json", 3, "“a” is here twice"),
        ('{\n"a": 1,\n}', "a.json", 3, "not valid JSON"),
        ("a: 1\nb: 'open\nc: 2\n", "a.yaml", 2, "not closed"),
        ("a:\n\tb: 1", "a.yaml", 2, "tab"),
        ("a:\xa0b\nc: d", "a.yaml", 1, "no-break space"),
        ("```yaml\na: 1\n```", "a.yaml", 1, "Markdown"),
        ('// mine\n{\n"a": 1\n}', "a.json", 1, "JSON has no comments"),
        ("a: 1\nb: c: d", "a.yaml", 2, "not valid YAML"),
        ("a: é\nb: \x01", "a.yaml", 2, "control character"),
        ("a: 1\n---\nb: 2", "a.yaml", 3, "second YAML document"),
        ("a: !!python/name:os.getcwd x", "a.yaml", 1, "not supported"),
        ("a: &a [*a]", "a.yaml", 1, "refers to nothing"),
        ("a: {{name}}", "a.yaml", 1, "in quotes"),
        ("a: " + "[" * 5000, "a.yaml", 1, "limit of 64"),
        ("[" * 70 + "]" * 70, "a.json", None, "limit of 64"),
        ("[" * 5000, "a.json", 1, "limit of 64"),
        (LAUGHS, "a.yaml", 8, "limit of 50 MB"),
        (CHAIN, "a.yaml", 64, "limit of 64"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_faulty_document_is_refused_with_line_and_cause(text, file, line, cause):
    problem = refusal(text, file)
    assert problem.line == line
    assert cause in problem.message


@settings(seeded, max_examples=300)
@given(json_values)
def test_any_value_returns_from_either_syntax_and_from_a_yaml_1_1_reader(value):
    value = {"value": value}
    assert repr(load_document(dump(value, "json")).value) == repr(value)
    assert repr(load_document(dump(value, "yaml")).value) == repr(value)
    assert repr(yaml.safe_load(dump_yaml(value))) == repr(value)


def test_awkward_text_is_safe_as_key_and_value():
    value = {text: text for text in AWKWARD}
    assert yaml.safe_load(dump_yaml(value)) == load_document(dump_yaml(value)).value == value


def test_yaml_is_readable_and_has_no_aliases():
    shared = ["退款 שלום Größe"]
    expected = "a:\n- 退款 שלום Größe\nb:\n- 退款 שלום Größe\nc: |-\n  one\n  two\n"
    assert dump_yaml({"a": shared, "b": shared, "c": "one\ntwo"}) == expected
