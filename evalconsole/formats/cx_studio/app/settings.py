"""The evaluation settings and variables of a CX Agent Studio app."""

from collections.abc import Iterator
from typing import Any, Literal, get_args

from evalconsole.engine.schema.agents import Variable, VariableType
from evalconsole.engine.schema.settings import GoldenSettings, Settings, SimulatedSettings
from evalconsole.formats.cx_studio.app.files import AppFiles
from evalconsole.formats.cx_studio.app.layout import part, text_of
from evalconsole.formats.cx_studio.evaluations import shape
from evalconsole.formats.cx_studio.evaluations.quirks import quirks
from evalconsole.formats.cx_studio.evaluations.reader import overrides_of
from evalconsole.formats.cx_studio.tidying import tidy, whole_numbers
from evalconsole.formats.parsing.nodes import Node
from evalconsole.formats.parsing.validation import validate

_TYPES_BY_NUMBER = dict(enumerate(("string", "integer", "number", "boolean", "object", "array"), start=1))
_Behaviour = Literal["REAL", "FAKE"]


class _EvaluationSettings(shape.GoogleModel):
    golden_run_method: Literal["STABLE", "NAIVE"] | None = None
    golden_evaluation_tool_call_behaviour: _Behaviour | None = None
    scenario_evaluation_tool_call_behaviour: _Behaviour | None = None
    scenario_conversation_initiator: Literal["USER", "AGENT"] | None = None
    metrics_config: dict[str, Any] = {}


def settings_of(files: AppFiles) -> Settings:
    """Raises `UnreadableError`."""
    written, document = part(files.app, "evaluation_metrics_thresholds"), files.app.findings.document
    thresholds = validate(shape.Thresholds, tidy(written, shape.Thresholds, quirks({})) or {}, document, written.path)
    written = part(files.app, "evaluation_settings")
    given = validate(_EvaluationSettings, tidy(written, _EvaluationSettings, {}) or {}, document, written.path)
    metrics = part(written, "metrics_config")
    goldens = {
        "replay": (given.golden_run_method or "STABLE").lower(),
        "tool_fakes": given.golden_evaluation_tool_call_behaviour == "FAKE",
        **overrides_of(thresholds).model_dump(exclude_none=True),
    }
    for config, switch, threshold in (
        ("semantic_similarity", "semantic_similarity", "semantic_match"),
        ("tool_correctness", "tool_correctness", "turn_tool_correctness"),
        ("step_tool_correctness", "tool_correctness", "call_tool_correctness"),
    ):
        if _is_off(part(metrics, "golden_metrics_config"), config, switch):
            goldens[threshold] = 0
            files.leave_out(
                "These metrics are switched off in the app, and get a threshold of 0 here: {}.",
                config.replace("_", " "),
            )
    scenario_metrics = part(metrics, "scenario_metrics_config")
    simulated = SimulatedSettings(
        goal_counts=not _is_off(scenario_metrics, "user_goal_met", "user_goal_met"),
        expectations_count=not _is_off(scenario_metrics, "expectations_met", "expectations_met"),
        hallucination_counts=thresholds.scenario_hallucination_metric_behavior != "DISABLED",
        starter="agent" if given.scenario_conversation_initiator == "AGENT" else "user",
        tool_fakes=given.scenario_evaluation_tool_call_behaviour == "FAKE",
    )
    return Settings(goldens=GoldenSettings.model_validate(goldens), simulated=simulated)


def _is_off(metrics: Node, config: str, switch: str) -> bool:
    """A metric's object being there but empty switches it off."""
    written = part(metrics, f"{config}_metrics_config")
    return bool(written) and not part(written, f"enable_{switch}_metrics").value


def variables_of(app: Node) -> Iterator[Variable]:
    seen = {""}
    for written in part(app, "variable_declarations").items():
        if (name := written["name"].name()) in seen:
            written.warn("This variable has no name, or one that is taken, so it is left out.")
            continue
        seen.add(name)
        given = (written["schema"]["type"] or written["schema"]["type_"]).value
        kind = _TYPES_BY_NUMBER.get(given) if isinstance(given, int) else str(given).lower()
        default = written["schema"]["default"]
        fields = {
            "name": name,
            "type": kind if kind in get_args(VariableType) else "string",
            "default": default.text()
            if kind == "string" and isinstance(default.value, int | float)
            else whole_numbers(default.value),
            "description": text_of(written["description"]),
        }
        yield Variable.model_validate(fields)
