"""Storing what was read, all in one transaction."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from apps.accounts.audit import audited
from apps.accounts.models import User
from apps.agents.models import Agent
from apps.agents.services import AGENTS_LOCK, draft_save
from apps.cases.models import TestCase
from apps.cases.personas import personas_import
from apps.cases.services import cases_create, cases_lock, cases_update, free_name
from apps.core.database import batches, storable, writing
from apps.core.errors import RefusedError
from apps.exchange.files import Progress, are_identical, read_files, refusal
from apps.exchange.models import OnConflict
from apps.runs.models import RunState
from apps.runs.recordings import keeps_recordings
from apps.runs.services.quarantine import cases_quarantine
from apps.runs.services.restoring import has_run, run_restore
from apps.runs.services.triage import note_of, note_save
from evalconsole.engine.analysis.references import Undeclared, declare, undeclared
from evalconsole.engine.common.wording import counted, listed
from evalconsole.engine.schema.agents import SubAgent, Tool, Variable
from evalconsole.engine.schema.cases import Case, Triage
from evalconsole.engine.text.placeholders import has_braces, placeholder_problems, with_placeholders
from evalconsole.formats.problems import Problem, Reading

__all__ = ["ImportResult", "OnConflict", "by_kind", "cases_import", "conflicts_of", "read_files"]

_Advance = Callable[[int], None]
_LEAVING_ALONE = {OnConflict.SKIP, OnConflict.DUPLICATE}


@dataclass
class ImportResult:
    created: int = 0
    updated: int = 0
    skipped: int = 0  # including the unchanged
    unchanged: int = 0
    warnings: list[str] = field(default_factory=list)
    runs: list[int] = field(default_factory=list)  # the ids of those that were added
    personas: int = 0

    def __str__(self) -> str:
        others = {"updated": self.updated, "unchanged": self.unchanged, "skipped": self.skipped - self.unchanged}
        parts = [f"{count:,} {what}" for what, count in others.items() if count]
        if self.created or parts or not self.runs:
            parts.insert(0, f"{counted(self.created, 'test case')} created")
        added = {"run": len(self.runs), "persona": self.personas}
        return ", ".join(parts + [f"{counted(count, noun)} added" for noun, count in added.items() if count]) + "."


def conflicts_of(agent: Agent, cases: list[Case]) -> dict[str, int]:
    """For each incoming name, the stored case that has that name or, failing that, its external id."""
    stored = list(agent.cases.values_list("pk", "name", "external_id"))
    by_name = {name: pk for pk, name, _ in stored}
    conflicts = {case.name: by_name[case.name] for case in cases if case.name in by_name}
    by_id = {external_id: pk for pk, name, external_id in stored if external_id and name not in conflicts}
    for case in cases:
        if case.name not in conflicts and case.external_id in by_id:
            conflicts[case.name] = by_id.pop(case.external_id)
    return conflicts


def read_placeholders(agent: Agent, reading: Reading) -> None:
    """Marks the cases that have any, and turns those that cannot be filled in into errors."""
    braced = [case for case in reading.cases if case.table or case.filled or has_braces(case)]
    conflicts, marked = conflicts_of(agent, braced), {}
    for case in braced:
        stored = agent.cases.filter(pk=conflicts.get(case.name, 0)).values_list("definition", flat=True).first()
        marked[case.name] = with_placeholders(case, stored)
    faulty = {name: [text for _, text in placeholder_problems(case, agent.draft)] for name, case in marked.items()}
    reading.errors += [Problem(f"“{name}”: {text}") for name, texts in faulty.items() for text in texts]
    reading.cases = [marked.get(case.name, case) for case in reading.cases if not faulty.get(case.name)]


def cases_import(
    *,
    agent: Agent,
    reading: Reading,
    on_conflict: OnConflict,
    declare_missing: bool,
    user: User,
    origin: str,
    choices: Mapping[str, OnConflict] = {},
    only_valid: bool = False,
    progress: Progress | None = None,
) -> ImportResult:
    """`choices`, by the incoming name, go before `on_conflict`. Progress is in test cases and results."""
    if reading.errors and not (only_valid and (reading.cases or reading.runs)):
        raise refusal(reading.errors)
    outcome = ImportResult(warnings=[*(f"Left out: {error}" for error in reading.errors), *map(str, reading.warnings)])
    notes = {case.name: case.triage for case in reading.cases if case.triage}
    for case in reading.cases:
        case.triage = None
    done, total = 0, len(reading.cases) + sum(len(results) for _, results in reading.runs)

    def advance(count: int) -> None:
        nonlocal done
        done += count
        if progress:
            progress(done, total)

    with audited("Imported test cases", agent, note=f"{origin}.", lock=cases_lock(agent.pk)) as event:
        chosen = {case.name: choices.get(case.name, on_conflict) for case in reading.cases}
        marked = [case for case in reading.cases if case.name in notes and notes[case.name].quarantine.strip()]
        left_alone = {name for name in conflicts_of(agent, marked) if chosen[name] in _LEAVING_ALONE}
        skipped = _store_cases(agent, reading.cases, chosen, outcome, advance, user=user, origin=origin)
        if declare_missing:
            outcome.warnings += _declare_missing(agent, [case for case in reading.cases if case.name not in skipped])
        _add_notes(agent, {name: one for name, one in notes.items() if one.text or one.ticket}, user, outcome)
        reasons = {case.name: notes[case.name].quarantine for case in marked if case.name not in left_alone}
        _add_quarantines(agent, reasons, user, outcome)
        if reading.personas:
            outcome.personas = personas_import(agent=agent, personas=reading.personas)
        _restore_runs(agent, reading, outcome, advance)
        event.notes.append(str(outcome))
    return outcome


def _store_cases(
    agent: Agent,
    cases: list[Case],
    chosen: dict[str, OnConflict],
    outcome: ImportResult,
    advance: _Advance,
    **revision: Any,
) -> set[str]:
    """Returns the names of those that differ from the agent's, and were skipped."""
    conflicts = conflicts_of(agent, cases)
    new = [case for case in cases if case.name not in conflicts]
    skipped, doubles, edited = [], [], []
    for batch in batches([case for case in cases if case.name in conflicts]):
        stored, changes = TestCase.objects.in_bulk([conflicts[case.name] for case in batch]), []
        for case in batch:
            present = stored[conflicts[case.name]]
            if chosen[case.name] == OnConflict.DUPLICATE:
                doubles.append(case)
            elif are_identical(present.definition, case):
                outcome.unchanged += 1
            elif chosen[case.name] == OnConflict.SKIP:
                skipped.append(case.name)
            elif chosen[case.name] == OnConflict.UPDATE and not present.is_as_imported:
                edited.append(present.name)
            else:
                changes.append((present, case))
        cases_update(agent=agent, changes=changes, **revision)
        outcome.updated += len(changes)
        advance(len(changes))
    if edited:
        raise RefusedError(
            f"Nothing was imported: {listed(edited)} {'were' if edited[1:] else 'was'} made or edited here, and the "
            "file differs. Choose which wins: --on-conflict overwrite takes the file's, and skip keeps what is here."
        )
    new += _renamed(doubles, taken={*agent.cases.values_list("name", flat=True), *(case.name for case in new)})
    for batch in batches(new):
        cases_create(agent=agent, definitions=batch, **revision)
        advance(len(batch))
    outcome.created, outcome.skipped = len(new), len(skipped) + outcome.unchanged
    outcome.warnings += [f"Skipped, though the file differs from what is here: {listed(skipped)}."] * bool(skipped)
    advance(outcome.skipped)
    return set(skipped)


def _add_notes(agent: Agent, notes: dict[str, Triage], user: User, outcome: ImportResult) -> None:
    kept = []
    for batch in batches(list(notes)):
        for case in agent.cases.filter(name__in=batch).only("agent", "name"):
            present, given = note_of(case), notes[case.name]
            if not (present.text or present.ticket):
                note_save(
                    case=case, text=storable(given.text), ticket=given.ticket, revision=present.revision, user=user
                )
            elif (present.text, present.ticket) != (given.text, given.ticket):
                kept.append(case.name)
    if kept:
        outcome.warnings.append(f"The file has another note or ticket link for {listed(kept)}; those here are kept.")


def _add_quarantines(agent: Agent, reasons: dict[str, str], user: User, outcome: ImportResult) -> None:
    """A file never ends one, since most formats could not have said that it goes on."""
    added = []
    for name, reason in reasons.items():
        if cases_quarantine(agent=agent, cases=agent.cases.filter(name=name, quarantine=""), reason=reason, user=user):
            added.append(name)
    if added:
        outcome.warnings.append(f"The file puts {listed(added)} in quarantine, where results decide nothing.")


def by_kind(missing: Undeclared) -> dict[str, list[str]]:
    parts: dict[str, Sequence[Tool | Variable | SubAgent]] = {
        "tool": missing.tools,
        "variable": missing.variables,
        "sub-agent": missing.sub_agents,
    }
    return {kind: [part.name for part in found] for kind, found in parts.items() if found}


def _restore_runs(agent: Agent, reading: Reading, outcome: ImportResult, advance: _Advance) -> None:
    for record, results in sorted(reading.runs, key=lambda run: run[0].created_at.timestamp()):
        if has_run(agent, record):
            outcome.warnings.append(f"The run “{record.name}” was skipped, because the agent has it already.")
            advance(len(results))
            continue
        run = run_restore(agent=agent, record=record, results=results, advance=advance)
        outcome.runs.append(run.pk)
        if run.is_audio and not keeps_recordings(agent) and any(result.recording for result in results):
            outcome.warnings.append(f"The recordings of “{run}” are left out: the agent keeps none, or redacts.")
        if run.state != RunState.COMPLETED and (unfinished := sum(result.status is None for result in results)):
            outcome.warnings.append(f"“{run}” had not ended, so it has {counted(unfinished, 'result')} as cancelled.")
        if unlinked := sorted(set(run.results.filter(case=None).values_list("run_case__name", flat=True))):
            outcome.warnings.append(
                f"The agent has no test case named {listed(unlinked)}. “{run}” keeps its own copy of each."
            )


def _declare_missing(agent: Agent, cases: list[Case]) -> list[str]:
    with writing(lock=AGENTS_LOCK):
        agent.refresh_from_db()
        missing = undeclared(cases, agent.draft)
        draft_save(agent=agent, spec=declare(agent.draft, missing))
    return [
        f"The agent lacked the {kind} {listed(names)}, which is now declared."
        if len(names) == 1
        else f"The agent lacked the {kind}s {listed(names, most=len(names))}, which are now declared."
        for kind, names in by_kind(missing).items()
    ]


def _renamed(cases: list[Case], taken: set[str]) -> list[Case]:
    copies = []
    for case in cases:
        name = free_name(case.name, taken)
        taken.add(name)
        copies.append(case.model_copy(update={"name": name, "external_id": ""}))
    return copies
