"""Test cases from many conversations at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from django.db.models import QuerySet
from pydantic import ValidationError

from apps.accounts.audit import audited
from apps.accounts.models import User
from apps.agents.models import Agent
from apps.cases.models import TestCase
from apps.cases.services import cases_create, cases_lock, free_name
from apps.conversations.goldens import Masked, dropped_images, golden_of, masked_values
from apps.conversations.models import StoredConversation
from apps.core.errors import RefusedError
from apps.history.models import Score
from evalconsole.engine.analysis.history.drafting import Trouble
from evalconsole.engine.analysis.history.likeness import Wording, are_alike, wording_of
from evalconsole.engine.common.wording import printable, shorten
from evalconsole.engine.redaction import Masks, restore
from evalconsole.engine.redaction.inventing import invented
from evalconsole.engine.schema.cases import Case

MOST_AT_ONCE = 200
TAG = "from-history"

CaseKind = Literal["golden", "simulation", "scenario"]


@dataclass
class Proposal:
    conversation: StoredConversation
    options: dict[CaseKind, Case] = field(default_factory=dict)  # the one that fits its verdict comes first
    problem: str = ""  # why there are none, or none that fits
    twin: str = ""  # the name of a test case in which the user says much the same
    twin_id: int | None = None  # `None`: that one is proposed here too
    is_repeat: bool = False  # the twin is of the same sort, so this one would add nothing

    @property
    def name(self) -> str:
        return next((case.name for case in self.options.values()), "")

    @property
    def advised(self) -> CaseKind | None:
        return None if self.problem or self.is_repeat else next(iter(self.options))


class Making:
    """What these conversations could become. Nothing is stored until `cases_make`."""

    def __init__(self, agent: Agent, conversations: QuerySet[StoredConversation]) -> None:
        ids = list(conversations.order_by().values_list("pk", flat=True)[: MOST_AT_ONCE + 1])
        if len(ids) > MOST_AT_ONCE:
            raise RefusedError(f"Make tests of at most {MOST_AT_ONCE} conversations at once. Narrow the filter.")
        self.agent = agent
        self._rows = list(
            agent.conversations.filter(pk__in=ids).select_related("score").order_by("-trouble", "-started_at", "-pk")
        )
        self.masked: dict[str, Masked] = {}  # a placeholder gets one value in all of them
        for value in (value for row in self._rows for value in masked_values(row)):
            if value.placeholder not in self.masked or value.is_number:
                self.masked[value.placeholder] = value

    @property
    def invented(self) -> dict[str, str]:
        return {key: invented(key, is_number=value.is_number) for key, value in sorted(self.masked.items())}

    def proposals(self, replacements: Mapping[str, str] = {}) -> list[Proposal]:
        masks = Masks(values=self.invented | dict(replacements))
        proposals = [self._proposal(row, masks) for row in self._rows]
        _find_twins(self.agent, proposals)
        return proposals

    def _proposal(self, row: StoredConversation, masks: Masks) -> Proposal:
        proposal, score = Proposal(row), getattr(row, "score", None)
        try:
            if row.status == "fail" and score and score.verdict:
                proposal.options = self._of_a_bad_one(row, score, masks)
            elif row.status == "fail":
                proposal.problem = "It is being scored again."
            elif dropped_images(row):
                proposal.problem = "Its image was not kept. Use “Save as golden” on its page to supply one."
            else:
                name = _name(restore(row.transcript, masks).opening_words, score, masks)
                golden = golden_of(row, name=name, replacements=masks.values, images={})
                proposal.options = {"golden": golden.model_copy(update={"notes": _origin(row)})}
                proposal.problem = "" if row.status == "pass" else "It has no verdict, so it may have gone badly."
        except ValidationError:
            proposal.problem = "Something in it is too long for a test case, or empty."
        except (RefusedError, ValueError) as error:
            proposal.problem = str(error)
        return proposal

    def _of_a_bad_one(self, row: StoredConversation, score: Score, masks: Masks) -> dict[CaseKind, Case]:
        assert score.verdict
        turns = restore(row.transcript, masks).turns
        trouble = Trouble(turns, score.verdict, score.requests, row.transcript.defaults or self.agent.draft.defaults)
        name = _name(trouble.goal, None, masks)
        why = " ".join(filter(None, [score.reason, score.review.comment if score.review else ""]))
        notes = {"notes": f"{_origin(row)} It went badly. {why}".strip()}
        return {
            "simulation": trouble.simulation(name).model_copy(update=notes),
            "scenario": trouble.scenario(name).model_copy(update=notes),
        }


def cases_make(
    *, agent: Agent, chosen: Sequence[tuple[StoredConversation, Case]], tags: Sequence[str], user: User
) -> list[TestCase]:
    """Each gets a name that is free."""
    with audited("Made test cases from conversations", agent, lock=cases_lock(agent.pk)):
        taken, definitions = set(agent.cases.values_list("name", flat=True)), []
        for _, case in chosen:
            taken.add(name := free_name(case.name, taken))
            definitions.append(case.model_copy(update={"name": name, "tags": list(tags)}))
        cases = cases_create(agent=agent, definitions=definitions, user=user, origin="Made from the history")
        for (row, _), made in zip(chosen, cases, strict=True):
            Score.objects.filter(pk=row.pk).update(case=made)
    return cases


def _name(words: str, score: Score | None, masks: Masks) -> str:
    wanted = score.wanted if score and score.wanted else words
    for placeholder, value in masks.values.items():
        wanted = wanted.replace(placeholder, value)
    return shorten(printable(wanted), 100) or "Conversation"


def _origin(row: StoredConversation) -> str:
    return f"From the conversation {row.conversation_id} of {row.started_at:%Y-%m-%d}."


def _find_twins(agent: Agent, proposals: list[Proposal]) -> None:
    """A golden that passes is no reason to leave out a simulation that would fail, so that twin is only named."""
    drafts = [(one, case, wording_of(case)) for one in proposals for case in list(one.options.values())[:1]]

    def note(among: Sequence[tuple[Proposal, Case, Wording]], twin: Case, wording: Wording, pk: int | None) -> None:
        for proposal, case, own in among:
            if not proposal.is_repeat and are_alike(own, wording):
                proposal.twin, proposal.twin_id = twin.name, pk
                proposal.is_repeat = (case.type == "golden") == (twin.type == "golden")

    for pk, definition in agent.cases.values_list("pk", "definition").iterator(200) if drafts else ():
        note(drafts, definition, wording_of(definition), pk)
    for position, (proposal, case, wording) in enumerate(drafts):
        if proposal.advised:
            note(drafts[position + 1 :], case, wording, None)
