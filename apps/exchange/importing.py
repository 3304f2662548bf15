"""Storing what was read, all in one transaction."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from apps.accounts.audit import audited
from apps.accounts.models import User
from apps.agents.models import Agent
from apps.agents.services import AGENTS_LOCK, draft_save
from apps.cases.models import TestCase
from apps.cases.personas import personas_import
from apps.cases.services import cases_create, cases_lock, cases_update, free_name
from apps.core.database import batches, writing
from apps.exchange.files import Progress, read_files, refusal
from apps.exchange.models import OnConflict
from apps.runs.recordings import keeps_recordings
from apps.runs.services.restoring import has_run, run_restore
from evalconsole.engine.analysis.references import Undeclared, declare, undeclared
from evalconsole.engine.common.wording import counted, listed
from evalconsole.engine.schema.agents import SubAgent, Tool, Variable
from evalconsole.engine.schema.cases import Case
from evalconsole.formats.problems import Reading

__all__ = ["ImportResult", "OnConflict", "by_kind", "cases_import", "conflicts_of", "read_files"]

_Advance = Callable[[int], None]


@dataclass
class ImportResult:
    created: int = 0
    updated: int = 0
    skipped: int = 0
    warnings: list[str] = field(default_factory=list)
    runs: list[int] = field(default_factory=list)  # the ids of those that were added
    personas: int = 0

    def __str__(self) -> str:
        others = {"updated": self.updated, "skipped": self.skipped}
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
    done, total = 0, len(reading.cases) + sum(len(results) for _, results in reading.runs)

    def advance(count: int) -> None:
        nonlocal done
        done += count
        if progress:
            progress(done, total)

    with audited("Imported test cases", agent, note=f"{origin}.", lock=cases_lock(agent.pk)) as event:
        conflicts = conflicts_of(agent, reading.cases)
        new = [case for case in reading.cases if case.name not in conflicts]
        skipped, overwriting, doubles = (
            [case for case in reading.cases if case.name in conflicts and choices.get(case.name, on_conflict) == choice]
            for choice in (OnConflict.SKIP, OnConflict.OVERWRITE, OnConflict.DUPLICATE)
        )
        for batch in batches(overwriting):
            stored = TestCase.objects.in_bulk([conflicts[case.name] for case in batch])
            changes = [(stored[conflicts[case.name]], case) for case in batch]
            cases_update(agent=agent, changes=changes, user=user, origin=origin)
            advance(len(batch))
        new += _renamed(doubles, taken={*agent.cases.values_list("name", flat=True), *(case.name for case in new)})
        for batch in batches(new):
            cases_create(agent=agent, definitions=batch, user=user, origin=origin)
            advance(len(batch))
        outcome.created, outcome.updated, outcome.skipped = len(new), len(overwriting), len(skipped)
        if skipped:
            names = listed([case.name for case in skipped])
            outcome.warnings.append(f"Skipped, because the agent has them already: {names}.")
            advance(len(skipped))
        if declare_missing:
            outcome.warnings += _declare_missing(agent, new + overwriting)
        if reading.personas:
            outcome.personas = personas_import(agent=agent, personas=reading.personas)
        _restore_runs(agent, reading, outcome, advance)
        event.notes.append(str(outcome))
    return outcome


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
        if any(result.recording for result in results) and not keeps_recordings(agent):
            outcome.warnings.append(f"The recordings of “{run}” are left out: the agent keeps none, or redacts.")
        if unfinished := sum(result.status is None for result in results):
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
