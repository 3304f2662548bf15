"""Accepting one difference in all the goldens of a run that have it, and nothing else of their results."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from django.db.models import Prefetch

from apps.accounts.audit import audited
from apps.accounts.models import User
from apps.cases.bulk.changes import Names, as_the_editor_would, bulk_save, in_batches
from apps.cases.bulk.previews import Preview, Tally
from apps.cases.editing.catalogue import known_of
from apps.cases.models import BulkChange, CaseType, TestCase
from apps.core.database import batches, storable
from apps.core.errors import RefusedError
from apps.runs.models import Result, ResultTurn, Run, RunCase, State
from apps.runs.records import report_of
from evalconsole.engine.analysis.rewriting.differences import PlayedTurn, accept_differences
from evalconsole.engine.analysis.rewriting.edits import Edit
from evalconsole.engine.analysis.rewriting.wording import PLACE
from evalconsole.engine.common.wording import counted, quoted
from evalconsole.engine.schema.cases import Case, Golden
from evalconsole.engine.schema.reports.loss_report import Group

TURNS_IN_MEMORY = 200
_OF_REPLIES = {"wrong_reply", "changed_fact", "hallucination", "judge_error"}  # kinds of issue
_WRONG = [State.FAIL, State.ERROR]


def differences_of(run: Run, issue: str = "") -> Preview:
    """Against the goldens as they now are. With an `issue`, only those that it has, counted over the whole run."""
    group = _group_of(run, issue) if issue else None
    places = {(example.result, example.turn) for example in group.examples} if group else set()
    tally, in_issue, count, edited, others = Tally(), set[str](), 0, Names(), Names()
    for reading in _readings(run, ()):
        edits = [edit for found in reading.edits.values() for edit in found]
        tally.add(reading.case.name, edits)
        in_issue.update(edit.id for place, found in reading.edits.items() if place in places for edit in found)
        count += bool(edits)
        if not edits and (not issue or places & reading.edits.keys()):
            (edited if reading.case.revision != reading.played_revision else others).add(reading.case.name)
    notes = [f"{edited} had an edit since the run, and nothing is left to accept there."] * bool(edited)
    notes += [f"In {others}, what is wrong is no difference that can be accepted alone."] * bool(others)
    rows = tally.rows
    if group:  # a turn with a wrong call may well have the new greeting too, which is another issue
        is_of_replies = group.kind in _OF_REPLIES
        rows = [row for row in rows if row.edit.id in in_issue and (row.edit.place == PLACE) == is_of_replies]
    return Preview.of(rows, case_count=count, notes=notes)


def differences_accept(*, run: Run, chosen: Collection[str], user: User) -> BulkChange:
    """The agent is not called: the next run tells whether later turns still hold."""
    known, found = known_of(run.agent), dict[str, Edit]()

    def changes() -> Iterator[tuple[TestCase, Case]]:
        for reading in _readings(run, chosen):
            for edit in (edit for edits in reading.edits.values() for edit in edits if edit.id in chosen):
                found.setdefault(edit.id, edit)
            if reading.golden is not reading.case.definition:
                # Stated, so that braces in what the agent said do not become placeholders.
                fields = reading.golden.model_dump(mode="json") | {"placeholders": reading.golden.placeholders}
                yield reading.case, as_the_editor_would(reading.case, fields, known)
        if found.keys() != set(chosen):
            raise RefusedError("Nothing was changed: a chosen difference is not there any more. Look again.")

    title = f"Accepted {counted(len(set(chosen)), 'difference')} from {run}"
    with audited("Accepted differences", run):
        if not (change := bulk_save(agent=run.agent, changes=changes(), title=title, user=user)):
            raise RefusedError("Choose a difference to accept.")
        first, *others = found.values()
        change.title += storable(f": {quoted(first.before, 60)} → {quoted(first.after, 60)}{' …' * bool(others)}")
        change.save(update_fields=["title"])
    return change


class _Reading:
    """A test case's wrong turns, in all its repeats and rows."""

    def __init__(self, case: TestCase) -> None:
        assert isinstance(case.definition, Golden)
        self.case, self.golden, self.played_revision = case, case.definition, 0
        self.edits: dict[tuple[int, int], list[Edit]] = defaultdict(list)  # by result and turn

    def take(self, row: ResultTurn, copy: RunCase, chosen: Collection[str]) -> None:
        self.played_revision, found = copy.revision, self.edits[row.result_id, row.number]
        if row.turn and isinstance(copy.definition, Golden):
            values = copy.definition.filled.values if copy.definition.filled else None
            played = PlayedTurn(copy.definition, row.number - 1, row.turn, row.checks, values)
            self.golden, edits = accept_differences(played, self.golden, chosen) or (self.golden, [])
            found += edits


def _readings(run: Run, chosen: Collection[str]) -> Iterator[_Reading]:
    if run.open:
        raise RefusedError(f"{run} has not ended yet.")
    results = run.results.filter(state__in=_WRONG)
    for cases in in_batches(run.agent.cases.filter(type=CaseType.GOLDEN)):
        readings = {case.pk: _Reading(case) for case in cases}
        owners = {pk: ids for pk, *ids in results.filter(case__in=cases).values_list("pk", "case", "run_case")}
        for ids in batches(sorted(owners), TURNS_IN_MEMORY):
            copies = RunCase.objects.in_bulk({owners[pk][1] for pk in ids})
            wrong = ResultTurn.objects.filter(result__in=ids, state__in=_WRONG)
            for row in wrong.prefetch_related(Prefetch("result", Result.whole.all())):
                case_id, copy_id = owners[row.result_id]
                readings[case_id].take(row, copies[copy_id], chosen)
        yield from (reading for reading in readings.values() if reading.edits)


def _group_of(run: Run, issue: str) -> Group:
    report = report_of(run)
    if group := next((group for group in report.groups if group.title == issue), None) if report else None:
        return group
    raise RefusedError(f"{run} has no issue with the title {quoted(issue)}.")
