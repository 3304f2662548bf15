"""Find and replace, and following a rename."""

from collections.abc import Iterator
from hashlib import blake2b

from django.db.models import QuerySet

from apps.accounts.models import User
from apps.agents.models import Agent
from apps.cases.bulk.changes import Names, as_the_editor_would, bulk_save, in_batches, spoiled
from apps.cases.bulk.previews import Preview, Tally
from apps.cases.editing.catalogue import known_of
from apps.cases.editing.remarks import parameters_of
from apps.cases.models import BulkChange, TestCase
from apps.core.errors import RefusedError
from evalconsole.engine.analysis.rewriting.edits import RewriteError
from evalconsole.engine.analysis.rewriting.renaming import Renaming
from evalconsole.engine.analysis.rewriting.replacing import Replacement
from evalconsole.engine.common.wording import listed
from evalconsole.engine.schema.cases import Case, Golden

Rewrite = Replacement | Renaming


class _Pass:
    """One reading of the test cases."""

    def __init__(self, agent: Agent, cases: QuerySet[TestCase], rewrite: Rewrite) -> None:
        self._agent, self._cases, self._rewrite = agent, cases, rewrite
        self.tally, self.digest, self.recorded = Tally(), blake2b(digest_size=8), Names()

    def __iter__(self) -> Iterator[tuple[TestCase, Case]]:
        known = known_of(self._agent)
        for case in (case for batch in in_batches(self._cases) for case in batch):
            fields = case.definition.model_dump(mode="json")
            try:
                edits = self._rewrite.rewrite(fields)
                if self._is_in_a_recording(case.definition):
                    self.recorded.add(case.name)
            except RewriteError as error:
                raise spoiled(case, str(error)) from None
            if edits:
                self.tally.add(case.name, edits)
                self.digest.update(f"{case.pk}:{case.revision}:{[edit.id for edit in edits]}".encode())
                yield case, as_the_editor_would(case, fields, known)

    def _is_in_a_recording(self, case: Case) -> bool:
        rewrite = self._rewrite
        if not (isinstance(case, Golden) and isinstance(rewrite, Replacement) and "users" in rewrite.where):
            return False
        return any(rewrite.occurs_in(one.text or "") for turn in case.turns if turn.recording for one in turn.inputs)


def rewrite_preview(*, agent: Agent, cases: QuerySet[TestCase], rewrite: Rewrite) -> Preview:
    reading = _Pass(agent, cases, rewrite)
    count = sum(1 for _ in reading)
    notes = list(_left_alone(agent, rewrite))
    if reading.recorded:
        notes.append(f"In {reading.recorded} it is said in a turn that has a recording. Those words stay.")
    return Preview.of(reading.tally.rows, case_count=count, notes=notes, token=reading.digest.hexdigest())


def cases_rewrite(
    *, agent: Agent, cases: QuerySet[TestCase], rewrite: Rewrite, user: User, token: str | None = None
) -> BulkChange:
    """With the `token` of a preview, only if it does exactly what that showed."""

    def changes() -> Iterator[tuple[TestCase, Case]]:
        yield from (reading := _Pass(agent, cases, rewrite))
        if token not in {None, reading.digest.hexdigest()}:
            raise RefusedError("Nothing was changed, since that is no longer what the preview showed. Look again.")

    if change := bulk_save(agent=agent, changes=changes(), title=rewrite.title, user=user):
        return change
    raise RefusedError("There is nothing to change: none of these test cases has that.")


def is_needed(agent: Agent, renaming: Renaming) -> bool:
    """Whether some test case has one of the old names."""
    try:
        return next(iter(_Pass(agent, agent.cases.all(), renaming)), None) is not None
    except RefusedError:
        return True


def _left_alone(agent: Agent, rewrite: Rewrite) -> Iterator[str]:
    if isinstance(rewrite, Renaming):
        for rename in (one for one in rewrite.renames if one.kind == "argument"):
            comparing = (tool.name for tool in agent.draft.tools if rename.old in tool.compare)
            if tools := [name for name in comparing if rename.old not in parameters_of(agent.draft, name)]:
                yield f"The tool {listed(tools)} still says how “{rename.old}” is compared. Change that under Build."
        if agent.versions.exists():
            yield "Saved versions keep the old name, so these test cases will no longer fit them."
        return
    try:
        shared = [one.name for one in agent.shared_expectations.all() if rewrite.occurs_in(one.definition.prompt)]
        rules = [
            rule.name
            for rule in agent.draft.rules
            if any(map(rewrite.occurs_in, [*rule.must_not_contain, *rule.must_not_match, rule.judged]))
        ]
    except RewriteError as error:
        raise RefusedError(str(error)) from None
    if rules:
        yield f"It is also in the agent’s rule {listed(rules)}. Edit that once, under Build."
    if shared:
        yield f"It is also in the judged expectation {listed(shared)}. Edit that once, under Expectations."
