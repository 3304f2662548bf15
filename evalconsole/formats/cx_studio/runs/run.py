"""A run as an EvaluationRun. This is a released format."""

from collections.abc import Collection

from evalconsole.engine.schema.reports.records import RunRecord
from evalconsole.formats.cx_studio.evaluations.parts import THRESHOLD_FIELDS
from evalconsole.formats.cx_studio.evaluations.reader import overrides_of
from evalconsole.formats.cx_studio.evaluations.shape import Thresholds
from evalconsole.formats.cx_studio.evaluations.writer import thresholds_of
from evalconsole.formats.cx_studio.slots import OURS, Slot, Tree, find, join, split
from evalconsole.formats.parsing.documents import Document
from evalconsole.formats.parsing.validation import validate
from evalconsole.formats.parsing.yaml_loading import KeyPath

_GOLDENS = "setup.settings.goldens"
_THRESHOLDS = "evaluationMetricsThresholds"
_SLOTS = (
    Slot("id", "name"),
    Slot("name", "displayName"),
    Slot("state", "state", {state: state.upper() for state in ("queued", "running", "completed", "cancelled")}),
    Slot("started_by", "initiatedBy"),
    Slot("created_at", "createTime"),
    Slot("version", "appVersionDisplayName"),
    Slot("loss_report", "loss_report", dict),
    Slot("repeats", "runCount", int),
    Slot(f"{_GOLDENS}.replay", "goldenRunMethod", {"stable": "STABLE", "naive": "NAIVE"}),
    Slot(f"{_GOLDENS}.tool_fakes", "config.toolCallBehaviour", {False: "REAL", True: "FAKE"}),
    *(
        Slot(f"summary.counts.{name}", f"progress.{name}Count", int)
        for name in ("passed", "failed", "error", "cancelled")
    ),
)


def run_resource(run: RunRecord, case_types: Collection[str]) -> Tree:
    # Defaults are written out: the file must say how the run was made, whatever later releases default to.
    record = run.model_dump(mode="json") | {"id": str(run.id)}
    record["setup"] = record.pop("setup")  # last, since the agent's instructions can be long
    for name in THRESHOLD_FIELDS:
        del find(record, _GOLDENS)[name]
    resource, ours = split(record, _SLOTS)
    counts = run.summary.counts
    resource.setdefault("state", "RUNNING")  # Google has no paused state
    resource["progress"] = {
        "totalCount": counts.total,
        "completedCount": counts.passed + counts.failed,
        **resource["progress"],
    }
    thresholds = thresholds_of(run.setup.settings.goldens).to_json()
    if kinds := {"GOLDEN" if kind == "golden" else "SCENARIO" for kind in case_types}:
        resource["evaluationType"] = kinds.pop() if len(kinds) == 1 else "MIXED"
    return {**resource, _THRESHOLDS: thresholds, OURS: ours}


def read_run(resource: Tree, document: Document, at: KeyPath = ()) -> RunRecord:
    record = join(resource, _SLOTS)
    thresholds = validate(Thresholds, resource[_THRESHOLDS], document, (*at, _THRESHOLDS))
    find(record, _GOLDENS).update(overrides_of(thresholds).model_dump(include=set(THRESHOLD_FIELDS), exclude_none=True))
    return validate(RunRecord, record, document, (*at, OURS))
