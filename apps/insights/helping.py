"""The chat with the helper, and acting on its proposals. All of it is reserved to the run's starter."""

from collections.abc import Sequence
from itertools import combinations

from apps.accounts.audit import audited
from apps.accounts.models import User
from apps.agents.model_connections.roles import consult
from apps.agents.models import Version
from apps.agents.services import AGENTS_LOCK, draft_save, version_create
from apps.agents.targets import Target
from apps.cases.services import free_name
from apps.cases.suggestions import helper_model
from apps.core.database import storable
from apps.core.errors import ForbiddenError, RefusedError, StaleError
from apps.insights.models import HelperMessage, Proposal
from apps.runs.models import Run
from apps.runs.records import report_of
from apps.runs.services.planning import run_plan
from apps.runs.services.runs import run_start
from evalconsole.engine.analysis.issues.edits import EditError, edited
from evalconsole.engine.analysis.issues.helper import MOST_ASKED, answer_to
from evalconsole.engine.common.wording import listed
from evalconsole.engine.schema.model_config import ModelConfig


def only_the_starter(run: Run, user: User) -> None:
    if run.started_by_id != user.pk:
        raise ForbiddenError(
            f"Only {run.started_by_name}, who started {run}, can act on its suggestions. Run it again to get your own."
        )


def required_helper(run: Run) -> ModelConfig:
    if config := helper_model(run.agent):
        return config
    raise RefusedError("The helper needs a language model. Connect one under Models.")


def helper_ask(*, run: Run, question: str, user: User) -> HelperMessage:
    """Returns the answer. If there is none, the question is not stored either."""
    only_the_starter(run, user)
    if not question.strip() or len(question) > MOST_ASKED:
        raise RefusedError(f"Write a question of at most {MOST_ASKED:,} characters.")
    report = report_of(run)
    if report is None:
        raise RefusedError("The helper starts from the run's report. Find the run's issues first.")
    opened = run.proposals.filter(state=Proposal.State.OPEN)
    proposals = {one.pk: one.edits for one in opened}
    chat = [("tester" if one.author else "helper", one.text) for one in run.helper_messages.all()]
    agent = run.agent.draft
    answer = consult(
        required_helper(run),
        lambda model: answer_to(question, chat=chat, report=report, agent=agent, proposals=proposals, model=model),
    )
    with audited("Asked the helper", run):
        run.helper_messages.create(author=user.get_username(), text=storable(question))
        message = run.helper_messages.create(text=storable(answer.reply), offers_rerun=answer.run_again)
        if answer.edits:
            opened.filter(pk__in=answer.replaces).update(state=Proposal.State.REPLACED)
            contradicted = list(opened.filter(pk__in=answer.conflicts_with))
            proposal = run.proposals.create(message=message, title=storable(answer.title), edits=answer.edits)
            proposal.contradicts.set(contradicted)
    return message


def proposals_apply(*, run: Run, ids: Sequence[int], revision: int, user: User) -> None:
    """All or none. `revision` is that of the draft against which the differences were shown."""
    only_the_starter(run, user)
    agent = run.agent
    with audited("Applied the helper's proposals", run, lock=AGENTS_LOCK):
        agent.refresh_from_db()
        if revision != agent.revision:
            raise StaleError("The draft has changed since these differences were shown.", agent.revision)
        chosen = _open_ones(run, ids)
        for one, other in combinations(chosen, 2):
            if other in one.contradicts.all():
                raise RefusedError(f"“{one}” and “{other}” contradict each other. Apply only one.")
        try:
            spec = edited(agent.draft, [edit for proposal in chosen for edit in proposal.edits])
        except EditError as error:
            raise RefusedError(f"Nothing was changed: {error}. Ask the helper to reconcile this.") from error
        draft_kept(run, "Before the helper's change", user)
        draft_save(agent=agent, spec=spec, revision=revision)
        run.proposals.filter(pk__in=ids).update(state=Proposal.State.APPLIED)
        applied = f"Applied {listed([one.title for one in chosen])} to the draft."
        run.helper_messages.create(author=user.get_username(), text=applied, offers_rerun=True)


def proposals_dismiss(*, run: Run, ids: Sequence[int], user: User) -> None:
    only_the_starter(run, user)
    with audited("Dismissed the helper's proposals", run, lock=AGENTS_LOCK):
        _open_ones(run, ids)
        run.proposals.filter(pk__in=ids).update(state=Proposal.State.DISMISSED)


def rerun_on_draft(*, run: Run, user: User) -> Run:
    only_the_starter(run, user)
    with audited("Repeated a run with the draft", run):
        again = run_like(run, None, f"After the helper, for run {run.pk}", user)
        run.helper_messages.create(author=user.get_username(), text="Ran the test cases on the draft.", rerun=again)
    return again


def run_like(run: Run, version: Version | None, name: str, user: User) -> Run:
    """The same test cases, choices and environment, on that version or else the draft."""
    agent = run.agent
    target = Target(agent, version, agent.environments.filter(name=run.environment_name).first())
    key = f"version:{version.name}" if version else "draft"
    choices = run.choices.model_copy(update={"target": key, "name": name, "build_label": "", "find_issues": False})
    cases = agent.cases.filter(pk__in=run.results.values("case"))
    return run_start(plan=run_plan(agent=agent, cases=cases, choices=choices, target=target), user=user)


def draft_kept(run: Run, name: str, user: User) -> Version:
    """A version that equals the draft: the latest if it does, else a new one."""
    agent = run.agent
    latest = agent.versions.first()
    if latest and latest.spec == agent.draft:
        return latest
    return version_create(agent=agent, name=free_name(name, version_names(run)), user=user)


def version_names(run: Run) -> set[str]:
    return set(run.agent.versions.values_list("name", flat=True))


def _open_ones(run: Run, ids: Sequence[int]) -> list[Proposal]:
    chosen = list(run.proposals.filter(pk__in=ids, state=Proposal.State.OPEN))
    if not ids:
        raise RefusedError("Choose a proposal first.")
    if len(chosen) < len(set(ids)):
        raise RefusedError("One of these proposals is not open, or not this run's.")
    return chosen
