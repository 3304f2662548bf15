"""Saving a bulk change, all of it or nothing and a batch at a time, and undoing it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from django.db.models import F, QuerySet
from pydantic import TypeAdapter, ValidationError

from apps.accounts.audit import audited
from apps.accounts.models import User
from apps.agents.models import Agent
from apps.cases.editing.catalogue import EDITORS
from apps.cases.editing.editor import Known
from apps.cases.models import BulkChange, BulkChangeEntry, EarlierRevision, TestCase
from apps.cases.services import cases_lock, cases_update
from apps.core.database import storable
from apps.core.errors import RefusedError
from evalconsole.engine.analysis.rewriting.edits import RewriteError
from evalconsole.engine.analysis.rewriting.undoing import undone
from evalconsole.engine.common.base import JsonObject
from evalconsole.engine.common.wording import counted, listed
from evalconsole.engine.schema.cases import Case

IN_MEMORY = 100
MOST_NAMED = 5

Changes = Iterable[tuple[TestCase, Case]]

_CASE: TypeAdapter[Case] = TypeAdapter(Case)


@dataclass
class Names:
    """Of test cases: all are counted, and the first are kept."""

    count: int = 0
    first: list[str] = field(default_factory=list)

    def add(self, name: str) -> None:
        self.count += 1
        self.first += [name][: MOST_NAMED - len(self.first)]

    def __bool__(self) -> bool:
        return bool(self.count)

    def __str__(self) -> str:
        return (
            f"{counted(self.count, 'test case')} ({listed(self.first)}{', among others' * (self.count > MOST_NAMED)})"
        )


def in_batches(cases: QuerySet[TestCase]) -> Iterator[list[TestCase]]:
    """By key and not by cursor, since the rows are written between the batches."""
    last = 0
    while batch := list(cases.filter(pk__gt=last).order_by("pk")[:IN_MEMORY]):
        last = batch[-1].pk
        yield batch


def bulk_save(*, agent: Agent, changes: Changes, title: str, user: User) -> BulkChange | None:
    """`changes` is read under the lock, and may refuse. `None` if no test case changes."""
    with audited("Changed many test cases", agent, lock=cases_lock(agent.pk)) as event:
        change = BulkChange.objects.create(agent=agent, title=storable(title), made_by=user.get_username())
        waiting = iter(changes)
        while batch := list(islice(waiting, IN_MEMORY)):
            revisions = [case.revision for case, _ in batch]
            cases_update(agent=agent, changes=batch, user=user, origin=title)
            revised = [case for (case, _), revision in zip(batch, revisions, strict=True) if case.revision != revision]
            BulkChangeEntry.objects.bulk_create(
                BulkChangeEntry(change=change, case_id=case.pk, revision=case.revision) for case in revised
            )
            event.concerns(*revised[:MOST_NAMED])
            change.case_count += len(revised)
        event.notes.append(f"{title}: {counted(change.case_count, 'test case')}.")
        change.save() if change.case_count else change.delete()
    return change if change.case_count else None


def as_the_editor_would(case: TestCase, fields: JsonObject, known: Known) -> Case:
    """Refuses what it would, apart from flaws that the case has already."""
    edited = EDITORS[case.type].read_fields(fields, known, case.definition)
    if error := next((remark for remark in edited.remarks if remark.level == "error"), None):
        raise spoiled(case, error.message)
    definition: Case = edited.case  # type: ignore[assignment]
    return definition


def spoiled(case: TestCase, why: str) -> RefusedError:
    return RefusedError(f"Nothing was changed, because it cannot be done to “{case}”. {why}")


def cases_tag(
    *, agent: Agent, cases: QuerySet[TestCase], add: Sequence[str], remove: Sequence[str], user: User
) -> BulkChange | None:
    def retagged(definition: Case) -> Case:
        tags = [tag for tag in dict.fromkeys([*definition.tags, *add]) if tag not in remove]
        return definition.model_copy(update={"tags": tags})

    changes = ((case, retagged(case.definition)) for batch in in_batches(cases) for case in batch)
    with audited("Tagged test cases", agent):
        return bulk_save(agent=agent, changes=changes, title="Tags changed", user=user)


def edited_since(change: BulkChange) -> Names:
    """Those in which it cannot be undone."""
    edited = Names()
    for _ in _undoing(change, edited, change.entries.exclude(revision=F("case__revision"))):
        pass
    return edited


def bulk_undo(*, change: BulkChange, user: User, keep_edited: bool = False) -> BulkChange | None:
    """Later edits stay. Where one is in the way, nothing is undone; or, with `keep_edited`, all but that case."""
    with audited("Undid a bulk change", change.agent, note=f"{change}.", lock=cases_lock(change.agent_id)):
        if not BulkChange.objects.filter(pk=change.pk, is_undone=False).update(is_undone=True):
            raise RefusedError("This change has been undone already.")
        edited = Names()
        changes = _undoing(change, edited, change.entries.all())
        undo = bulk_save(agent=change.agent, changes=changes, title=f"Undid: {change}", user=user)
        if edited and not keep_edited:
            raise RefusedError(f"Nothing was undone: in {edited}, what the change touched has been edited since.")
    return undo


def _undoing(change: BulkChange, edited: Names, entries: QuerySet[BulkChangeEntry]) -> Changes:
    for batch in in_batches(change.agent.cases.filter(pk__in=entries.values("case"))):
        made = dict(entries.filter(case__in=batch).values_list("case", "revision"))
        revisions = EarlierRevision.objects.filter(case__in=batch).values_list("case", "revision", "pk")
        wanted = [pk for case_id, revision, pk in revisions if made[case_id] - revision in {0, 1}]
        earlier = {(one.case_id, one.revision): one.definition for one in EarlierRevision.objects.filter(pk__in=wanted)}
        for case in batch:
            before = earlier[case.pk, made[case.pk] - 1]
            if case.revision == made[case.pk]:
                yield case, before
                continue
            dumps = (one.model_dump(mode="json") for one in (before, earlier[case.pk, made[case.pk]], case.definition))
            try:
                yield case, _CASE.validate_python(undone(*dumps))
            except (RewriteError, ValidationError):
                edited.add(case.name)
