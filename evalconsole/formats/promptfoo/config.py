"""promptfoo's configuration, or a bare list of its tests, to goldens."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import product

from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.wording import listed, quoted
from evalconsole.engine.schema.matchers import as_text
from evalconsole.formats.conversion.entries import Entry
from evalconsole.formats.gathering import Gathering
from evalconsole.formats.parsing.nodes import Node
from evalconsole.formats.promptfoo.assertions import Assertion
from evalconsole.formats.promptfoo.turns import Test, is_plain_template
from evalconsole.formats.registry import reads_document

_KEYS = ("description", "vars", "assert", "options", "metadata", "threshold", "provider")
_OF_AN_ASSERTION = ("type", "value", "assert", "threshold", "weight", "transform", "$ref")
_OF_THE_GRADER = ("provider", "metric", "config", "rubric_prompt", "context_transform")
_OPTIONS = ("prefix", "suffix", "disable_var_expansion", "disable_default_asserts")
_Layers = list[Node]  # the default test, a scenario's settings, and the test itself


def _is_test(node: Node) -> bool:
    return isinstance(node["vars"].value, dict) or any(one["type"] or one["$ref"] for one in node["assert"].items())


def _is_config(root: Node) -> bool:
    if isinstance(root.value, list):  # Ansible's plays have vars too
        return any(_is_test(one) and (one["assert"] or one.mapping().keys() <= {*_KEYS}) for one in root.items())
    tests = [*root["tests"].items(), *(test for one in root["scenarios"].items() for test in one["tests"].items())]
    has_its_keys = root["prompts"] and (root["providers"] or root["targets"])
    return any(map(_is_test, tests)) or bool(has_its_keys)


@reads_document(_is_config)
def _read(root: Node, gathering: Gathering, is_ours: bool) -> str | None:
    written = list(_tests(root))
    elsewhere = [layers[-1] for layers in written if not isinstance(layers[-1].value, dict) or layers[-1]["path"]]
    files = listed(as_text(one["path"].value or one.value) for one in elsewhere)
    if len(elsewhere) == len(written):
        where = f"only names its tests, {files} (upload those)" if written else "has no tests"
        defaults = ", and its defaultTest does not reach them" if root["defaultTest"] and written else ""
        return f"is a promptfoo configuration that {where}{defaults}"
    if elsewhere:
        elsewhere[0].warn(f"The tests in {files} are not in this file. Upload them too.")
    tests = [layers for layers in written if isinstance(layers[-1].value, dict) and not layers[-1]["path"]]
    turn_counts = Counter(map(_conversation, tests))
    conversations: dict[str, Entry] = {}
    for position, layers in enumerate(tests):
        conversation, variants = _conversation(layers), _variants(layers, gathering)
        for variables, label in variants:
            draft = conversations.get(conversation) or Entry(layers[-1])
            if not draft.turns:
                description = layers[-1]["description"].text()
                draft.name = conversation or (description and description + label)
            _test(root, layers, variables, draft).add_to(draft, bool(conversation) and turn_counts[conversation] > 1)
            if conversation:
                conversations[conversation] = draft
            else:
                draft.finish_if_sound(gathering)
        gathering.meter.reach(position / len(tests))
    for draft in conversations.values():
        draft.finish_if_sound(gathering)
    return None


def _tests(root: Node) -> Iterator[_Layers]:
    default = root["defaultTest"]
    for test in (root if isinstance(root.value, list) else root["tests"]).items():
        yield [default, test]
    for scenario in root["scenarios"].items():
        if not isinstance(scenario.value, dict):
            yield [default, scenario]
        for config, test in product(scenario["config"].items(), scenario["tests"].items()):
            yield [default, config, test]


def _conversation(layers: _Layers) -> str:
    return next((one.text() for layer in reversed(layers) if (one := layer["metadata"]["conversationId"])), "")


def _variants(layers: _Layers, gathering: Gathering) -> list[tuple[JsonObject, str]]:
    """A list of texts as a variable's value stands for a test with each. Each has a label that tells it apart."""
    given = (layer["vars"].value for layer in layers)
    variables = {name: value for one in given if isinstance(one, dict) for name, value in one.items()}
    is_off = any(layer["options"]["disableVarExpansion"].value for layer in layers)
    lists = {
        name: value
        for name, value in variables.items()
        if isinstance(value, list) and value and isinstance(value[0], str) and not is_off
    }
    gathering.make_room(math.prod(map(len, lists.values())))
    shared = [value for layer in layers[1:-1] if isinstance(one := layer["vars"].value, dict) for value in one.values()]
    variants = []
    for values in product(*lists.values()):
        label = ", ".join(map(as_text, [*shared[:1], *values]))
        variants.append((variables | dict(zip(lists, values, strict=True)), f" ({label})" if label else ""))
    return variants


def _test(root: Node, layers: _Layers, variables: JsonObject, draft: Entry) -> Test:
    test = Test(variables, prompt=_prompt(root["prompts"], draft))
    skips_defaults = layers[-1]["options"]["disableDefaultAsserts"].value
    for layer in layers:
        if isinstance(layer.value, str) or isinstance(layer["vars"].value, str | list):
            draft.cannot(f"a part of it is in another file, {quoted(as_text(layer['vars'].value or layer.value))}")
            continue
        fields = draft.fields(layer, _KEYS, ignored=("providers", "prompts"))
        options = draft.fields(fields["options"], _OPTIONS, ignored=(*_OF_THE_GRADER, "run_serially", "repeat"))
        test.prefix, test.suffix = options["prefix"].text() or test.prefix, options["suffix"].text() or test.suffix
        if "simulated-user" in as_text(fields["provider"].value):
            draft.cannot("promptfoo's simulated user plays it (make a scenario of its instructions)")
        if fields["threshold"]:
            draft.leave_out("its threshold (here every check must pass)")
        draft.tags += [as_text(one.value) for key in ("tags", "category") for one in fields["metadata"][key].items()]
        if not (skips_defaults and layer is layers[0]):
            test.assertions += _assertions(fields["assert"], root, draft)
    return test


def _prompt(prompts: Node, draft: Entry) -> str:
    """The first, if it can be filled in here."""
    texts = [as_text(one["raw"].value or one["id"].value or one.value) for one in prompts.items()]
    if texts and not is_plain_template(texts[0]):
        draft.leave_out(f"the prompt {quoted(texts[0], 60)} (only the user's words are sent)")
        return ""
    if len(texts) > 1:
        draft.leave_out("every prompt but the first")
    return texts[0] if texts else ""


def _assertions(written: Node, root: Node, draft: Entry) -> Iterator[Assertion]:
    for node in written.items():
        if reference := node["$ref"].text():
            node = root["assertionTemplates"][reference.removeprefix("#/assertionTemplates/")]
            if not node or node["assert"]:
                draft.leave_out(f"the assertion {quoted(reference)}")
                continue
        if isinstance(node.value, str):
            draft.leave_out(f"the assertions in {quoted(node.value)}")
            continue
        fields = draft.fields(node, _OF_AN_ASSERTION, ignored=_OF_THE_GRADER)
        kind, value = fields["type"].text().strip(), fields["value"]
        if not kind:
            node.error("This assertion has no type. Add one.")
        elif fields["weight"].value == 0:
            draft.leave_out(f"the assertion {kind}, whose weight is 0")
        elif fields["transform"]:
            draft.leave_out(f"the assertion {kind}, which checks a transformed reply")
        elif kind != "assert-set":
            yield Assertion(kind, value.text() if isinstance(value.value, int | float) else value.value)
        elif fields["threshold"].value in (None, 1):
            yield from _assertions(fields["assert"], root, draft)
        else:
            draft.leave_out("a set of assertions of which only some must pass")
