from apps.accounts.services import first_admin
from apps.agents.services import agent_create
from apps.cases.services import cases_create
from apps.exchange.exporting import cases_export_start, runs_export_start
from apps.exchange.importing import OnConflict, cases_import, read_files, read_placeholders
from apps.runs.choices import RunChoices
from apps.runs.services.planning import run_plan
from apps.runs.services.runs import run_start
from apps.runs.worker import loop
from evalconsole.engine.schema.agents import AgentSpec
from tests.engine.harness import NEVER_CALLED

HTMX = {"HX-Request": "true"}


def make_agent(url=NEVER_CALLED, name="library", supports=("history", "tool_fakes"), **fields):
    connector = {"type": "webhook", "url": url, "supports": supports}
    return agent_create(spec=AgentSpec(**{"name": name, "connector": connector} | fields))


def add_cases(agent, *definitions):
    return cases_create(agent=agent, definitions=definitions, user=first_admin(), origin="Written for a test")


def import_csv(agent, text, on_conflict="skip"):
    reading = read_files([("goldens.csv", text.encode())])
    read_placeholders(agent, reading)
    return cases_import(
        agent=agent,
        reading=reading,
        on_conflict=OnConflict(on_conflict),
        declare_missing=True,
        user=first_admin(),
        origin="Imported from a test",
    )


def queue_run(agent, only=None, **options):
    cases = agent.cases.filter(name=only) if only else agent.cases.all()
    plan = run_plan(agent=agent, cases=cases, choices=RunChoices(**options))
    return run_start(plan=plan, user=first_admin())


def work(run):
    """Do what a worker would, in this thread, and return the run as it then is."""
    loop.work_off()
    run.refresh_from_db()
    return run


def finished_run(agent, **options):
    return work(queue_run(agent, **options))


def export_job(row, file_format="json"):
    """Of a test case or a run."""
    options = {"agent": row.agent, "file_format": file_format, "user": first_admin()}
    is_run = hasattr(row, "summary")
    return runs_export_start(runs=[row], **options) if is_run else cases_export_start(case_ids=[row.pk], **options)


def exported(row, file_format="json"):
    with export_job(row, file_format).file.open("rb") as file:
        return file.read()
