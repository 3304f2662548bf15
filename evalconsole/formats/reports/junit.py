"""A run as a JUnit report, for CI servers."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import BinaryIO
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from evalconsole.engine.analysis.gates import ONLY_QUARANTINED
from evalconsole.engine.common.base import Json
from evalconsole.engine.common.values import show
from evalconsole.engine.common.wording import counted
from evalconsole.engine.schema.reports.records import ResultBrief, ResultRecord, RunRecord
from evalconsole.engine.schema.verdicts import Check, Outcome, Status
from evalconsole.formats.reports.facts import result_facts, run_facts

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_junit(run: RunRecord, results: Iterable[ResultBrief], file: BinaryIO) -> None:
    counts = run.summary.counts
    is_undecided = bool(counts.quarantined and not counts.deciding)
    totals = {
        "tests": str(counts.total + is_undecided),
        "failures": str(counts.failed),
        "errors": str(counts.outcomes["error"] + is_undecided),
        **({"skipped": str(counts.quarantined)} if counts.quarantined else {}),
    }
    root = Element("testsuites", totals)
    agent = _text(run.setup.agent.name)
    suite = SubElement(root, "testsuite", totals, name=agent, timestamp=run.created_at.isoformat(timespec="seconds"))
    properties = SubElement(suite, "properties")
    for key, value in run_facts(run).items():
        SubElement(properties, "property", name=key, value=_text(value))
    seen: Counter[str] = Counter()
    for result, seconds, skipped in results:
        name = result.case.name + (f" (repeat {result.repeat})" if run.repeats > 1 else "")
        seen[name] += 1
        # A persona can be drawn at random, so it is only named where the name would be there twice without it.
        if (persona := result.conversation.persona) and seen[name] > 1:
            name += f" ({persona.name})"
        case = SubElement(suite, "testcase", name=_text(name), classname=agent, time=f"{seconds:.3f}")
        properties = SubElement(case, "properties")
        for key, value in result_facts(run, result).items():
            if value:
                SubElement(properties, "property", name=key, value=_text(value))
        _explain(case, run, result, skipped)
    if is_undecided:  # CI servers take a report of nothing but skips for a success
        case = SubElement(suite, "testcase", name="Some test case decides", classname=agent, time="0.000")
        SubElement(case, "error", message=ONLY_QUARANTINED)
    indent(root)
    file.write(tostring(root, "unicode", xml_declaration=True).encode(errors="xmlcharrefreplace"))


def _explain(case: Element, run: RunRecord, result: ResultRecord, skipped: int) -> None:
    verdict = result.verdict
    if result.quarantine and result.status is Status.PASS:
        SubElement(case, "skipped", message=_text(f"Quarantined (pass): {result.quarantine}"))
    elif result.status in {Status.FAIL, Status.ERROR}:
        if result.quarantine:
            problem = SubElement(case, "skipped", message=_text(f"Quarantined ({result.status}): {result.quarantine}"))
        else:
            kind = "failure" if result.status is Status.FAIL else "error"
            problem = SubElement(case, kind, message=_text(verdict.reason))
        places = [(f"Turn {number}", checks) for number, checks in enumerate(verdict.turns, start=1)]
        details = [
            _describe(place, check)
            for place, checks in [*places, ("Conversation", verdict.overall)]
            for check in checks
            if check.counts and check.outcome in {Outcome.FAIL, Outcome.ERROR}
        ]
        problem.text = _text("\n\n".join(details))
    elif result.status is not Status.PASS:
        SubElement(case, "error", message=f"Not finished: the run is {run.state}.")
    elif skipped:
        SubElement(case, "system-out").text = f"Passed, {counted(skipped, 'check')} skipped"


def _describe(place: str, check: Check) -> str:
    lines = [f"{place}: {check.title}", check.reason]
    if check.expected is not None or check.actual is not None:
        lines += [f"Expected: {_shown(check.expected)}", f"Actual: {_shown(check.actual)}"]
    return "\n".join(lines)


def _shown(value: Json) -> str:
    return "nothing" if value is None else show(value)


def _text(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)
