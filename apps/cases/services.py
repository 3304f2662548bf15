from collections.abc import Container, Iterator, Sequence
from itertools import count
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from apps.accounts.audit import audited
from apps.accounts.models import User
from apps.agents.models import Agent
from apps.cases.models import AgentSettings, EarlierRevision, SharedExpectation, Tag, TestCase, prompt_key
from apps.cases.search import search_text
from apps.cases.usage import names_used
from apps.core.database import BATCH, batches, storable, writing
from apps.core.errors import RefusedError, StaleError
from evalconsole.engine.common.base import MAX_NAME_LENGTH
from evalconsole.engine.common.wording import counted, listed
from evalconsole.engine.schema.cases import Case
from evalconsole.engine.schema.settings import Settings

REVISED_FIELDS = ["definition", "revision", "origin", "updated_by", "updated_at"]
LISTED_FIELDS = ["name", "type", "notes", "external_id", "names_used", "search_text"]


def cases_lock(agent_id: int) -> str:
    return f"cases of {agent_id}"


def cases_create(*, agent: Agent, definitions: Sequence[Case], user: User, origin: str) -> list[TestCase]:
    cases = [TestCase(agent=agent, revision=0) for _ in definitions]
    with audited("Added test cases", note=f"{origin}.", lock=cases_lock(agent.pk)) as event:
        for case, definition in zip(cases, definitions, strict=True):
            _revise(case, definition, user, origin)
        _refuse_taken_names(agent.pk, cases)
        TestCase.objects.bulk_create(cases, BATCH)
        event.concerns(*cases)
        _store_tags(agent.pk, cases)
        _share_expectations(agent.pk, cases)
    return cases


def cases_update(*, agent: Agent, changes: Sequence[tuple[TestCase, Case]], user: User, origin: str) -> None:
    """Give each case its new definition, keeping the old one as a revision. Read the cases under `cases_lock`."""
    changes = [(case, definition) for case, definition in changes if not _same(case.definition, definition)]
    cases = [case for case, _ in changes]
    with writing(lock=cases_lock(agent.pk)):
        earlier = [
            EarlierRevision(case=case, **{name: getattr(case, name) for name in REVISED_FIELDS}) for case in cases
        ]
        EarlierRevision.objects.bulk_create(earlier, BATCH)
        for case, definition in changes:
            _revise(case, definition, user, origin)
        _refuse_taken_names(agent.pk, cases)
        # An upsert on the key is far quicker than bulk_update.
        TestCase.objects.bulk_create(
            cases, BATCH, update_conflicts=True, unique_fields=["id"], update_fields=REVISED_FIELDS + LISTED_FIELDS
        )
        _store_tags(agent.pk, cases)
        for batch in batches([one.case.pk for one in earlier if one.definition.judged_expectations]):
            TestCase.shared_expectations.through.objects.filter(testcase_id__in=batch).delete()
        _share_expectations(agent.pk, cases)


def case_save(*, case: TestCase, definition: Case, revision: int, user: User, origin: str) -> None:
    """Save one person's edit of `revision`, unless the case has moved on since."""
    with audited("Saved a test case", case, note=f"{origin}.", lock=cases_lock(case.agent_id)):
        cases_update(agent=case.agent, changes=[(_current(case, revision), definition)], user=user, origin=origin)
        case.refresh_from_db()


def cases_duplicate(*, agent: Agent, cases: QuerySet[TestCase], user: User) -> list[TestCase]:
    """A copy has no external id, so that importing the original's file again does not take it for the original."""
    with audited("Duplicated test cases", lock=cases_lock(agent.pk)):
        taken = set(agent.cases.values_list("name", flat=True))
        copies = []
        for case in cases.order_by("name"):
            name = free_name(case.name, taken)
            taken.add(name)
            copies.append(case.definition.model_copy(update={"name": name, "external_id": ""}))
        origin = f"Duplicated from “{case}”" if len(copies) == 1 else "Duplicated"
        return cases_create(agent=agent, definitions=copies, user=user, origin=origin)


def cases_delete(*, agent: Agent, cases: QuerySet[TestCase]) -> int:
    """Results stay, with their own copies of the cases."""
    with audited("Deleted test cases", agent, lock=cases_lock(agent.pk)) as event:
        ids = list(cases.values_list("pk", flat=True))
        event.concerns(*agent.cases.filter(pk__in=ids[:10]))
        event.notes.append(f"{counted(len(ids), 'test case')} deleted.")
        for batch in batches(ids):
            TestCase.objects.filter(pk__in=batch).only("pk").delete()
        agent.tags.filter(cases=None).delete()
    return len(ids)


def cases_tagged(agent: Agent, tags: Sequence[str], excluded: Sequence[str] = ()) -> QuerySet[TestCase]:
    """The cases with any of `tags`, or all without any, less those with an `excluded` one.

    A tag that matches nothing is refused: it may be mistyped.
    """
    known = list(agent.tags.values_list("name", flat=True))
    if unknown := [tag for tag in (*tags, *excluded) if tag not in known]:
        hint = f"Its tags are {listed(known, most=20)}." if known else "It has no tags."
        raise RefusedError(f"No test case of “{agent}” has the tag {listed(unknown)}. {hint}")
    if not agent.cases.exists():
        raise RefusedError(f"“{agent}” has no test cases.")
    cases = agent.cases.filter(pk__in=ids_tagged(tags)) if tags else agent.cases.all()
    if excluded and not (cases := cases.exclude(pk__in=ids_tagged(excluded))).exists():
        raise RefusedError(f"No test case is left once those with the tag {listed(excluded)} are excluded.")
    return cases


def ids_tagged(tags: Sequence[str]) -> QuerySet[Any]:
    return TestCase.tags.through.objects.filter(tag__name__in=tags).values("testcase_id")


def free_name(name: str, taken: Container[str]) -> str:
    """`name`, or else the first of “name (2)”, “name (3)”, … that is not taken."""
    return next(candidate for candidate in _numbered(name) if candidate not in taken)


def _numbered(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        yield f"{name[: MAX_NAME_LENGTH - len(str(number)) - 3]} ({number})"


def settings_of(agent: Agent) -> AgentSettings:
    return AgentSettings.objects.filter(agent=agent).first() or AgentSettings(agent=agent, values=Settings())


def settings_save(*, agent: Agent, values: Settings, revision: int) -> None:
    with audited("Changed the evaluation settings", agent, lock=cases_lock(agent.pk)):
        settings = settings_of(agent)
        if settings.revision != revision:
            raise StaleError("Someone else changed these settings while you were editing them.", settings.revision)
        settings.values = values
        settings.revision += 1
        settings.save()


def _current(case: TestCase, revision: int | None) -> TestCase:
    current = TestCase.objects.filter(pk=case.pk).first()
    if current is None:
        raise RefusedError("Someone has deleted this test case.")
    if revision not in {None, current.revision}:
        raise StaleError(f"{current.updated_by} changed this test case while you were editing it.", current.revision)
    return current


def _same(one: Case, other: Case) -> bool:
    return one.model_dump_json() == other.model_dump_json()  # to Python's ==, true is 1


def _revise(case: TestCase, definition: Case, user: User, origin: str) -> None:
    case.definition = definition
    case.revision += 1
    case.origin, case.updated_by, case.updated_at = storable(origin), user.get_username(), timezone.now()
    case.name, case.type = definition.name, definition.type
    case.notes, case.external_id = storable(definition.notes), storable(definition.external_id)
    case.names_used, case.search_text = names_used(definition), search_text(definition)


def _refuse_taken_names(agent_id: int, cases: Sequence[TestCase]) -> None:
    owners: dict[str, object] = {}
    for batch in batches([case.name for case in cases]):
        owners.update(TestCase.objects.filter(agent_id=agent_id, name__in=batch).values_list("name", "pk"))
    for case in cases:
        identity = case.pk or object()
        if owners.setdefault(case.name, identity) != identity:
            raise RefusedError(f"There is a test case named “{case.name}” already.")


def _store_tags(agent_id: int, cases: Sequence[TestCase]) -> None:
    link = TestCase.tags.through
    tags = Tag.objects.filter(agent_id=agent_id)
    names = {name for case in cases for name in case.definition.tags}
    Tag.objects.bulk_create([Tag(agent_id=agent_id, name=name) for name in names], BATCH, ignore_conflicts=True)
    ids = dict(tags.values_list("name", "pk"))
    for batch in batches([case.pk for case in cases]):
        link.objects.filter(testcase_id__in=batch).delete()
    links = [link(testcase_id=case.pk, tag_id=ids[name]) for case in cases for name in set(case.definition.tags)]
    link.objects.bulk_create(links, BATCH)
    tags.filter(cases=None).delete()


def _share_expectations(agent_id: int, cases: Sequence[TestCase]) -> None:
    """Link the cases to the shared expectations with their prompts, adding those that the agent lacks."""
    uses = [(case.pk, prompt_key(one.prompt), one) for case in cases for one in case.definition.judged_expectations]
    if not uses:
        return
    shared = SharedExpectation.objects.filter(agent_id=agent_id)
    names = dict(shared.values_list("prompt_key", "name"))
    taken, new = set(names.values()), []
    candidates: dict[str, Iterator[str]] = {}  # resumed, since a file may give thousands of prompts one name
    for _, key, one in uses:
        if key not in names:
            name = next(name for name in candidates.setdefault(one.name, _numbered(one.name)) if name not in taken)
            names[key] = name
            taken.add(name)
            definition = one.model_copy(update={"name": name})
            new.append(SharedExpectation(agent_id=agent_id, definition=definition, name=name, prompt_key=key))
    SharedExpectation.objects.bulk_create(new, BATCH)
    ids, link = dict(shared.values_list("prompt_key", "pk")), TestCase.shared_expectations.through
    pairs = {(case_id, ids[key]) for case_id, key, _ in uses}
    link.objects.bulk_create([link(testcase_id=case, sharedexpectation_id=one) for case, one in pairs], BATCH)
