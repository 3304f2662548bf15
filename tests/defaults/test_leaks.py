import io
import stat
import threading
import zipfile

import pytest
from django.test import Client

from apps.agents.model_connections.services import connection_create, connection_delete
from apps.core.errors import RefusedError
from apps.runs.services.runs import run_retry_errors
from evalconsole.engine.schema.model_config import ModelConfig
from tests.api.calling import Api
from tests.apps.chatting import whole_database
from tests.apps.factories import add_cases, exported, finished_run, import_csv, make_agent, queue_run
from tests.apps.people import person
from tests.engine.harness import golden, tool, turn
from tests.support.agents.hosted import calls, is_agent_request, tool_results
from tests.support.agents.library import echo, echo_goldens
from tests.support.console import Console
from tests.support.servers import JsonServer, Response, approve, call, chat_model, say, webhook_agent
from tests.support.services import wait_until

KEY = "sk-live-4711-0815"


@pytest.fixture
def shop(default_model):
    """Makes a hosted agent with one HTTP tool, which it always calls."""

    def script(body):
        if not is_agent_request(body):
            return approve(body)
        return "Done." if tool_results(body) else calls("wipe")

    def make(method="DELETE", response=None, **fields):
        tools = [{"name": "wipe", "action": {"type": "http", "method": method, "url": make.server.url}} | fields]
        agent = make_agent(connector={"type": "hosted"}, tools=tools)
        add_cases(agent, golden(turn("Wipe it", tool("wipe", response=response), "Done.")))
        return agent

    default_model.script = script
    with JsonServer(lambda _: {"ok": True}) as make.server:
        yield make


@pytest.mark.parametrize(
    ("fields", "choices", "really_called"),
    [
        ({"fakes": [{"response": {"ok": True}}]}, {}, 0),
        ({"response": {"ok": True}}, {}, 0),
        ({"safe_to_run": True}, {}, 1),
        ({}, {"tool_fakes": False}, 1),
        ({"method": "GET", "fakes": [{"response": {}}]}, {}, 1),
    ],
)
def test_a_tool_that_may_change_things_runs_only_if_someone_has_said_so(shop, fields, choices, really_called):
    assert finished_run(shop(**fields), **choices).summary.counts.passed == 1
    assert len(shop.server.requests) == really_called


def test_without_a_fake_for_such_a_tool_the_run_is_refused_by_its_name(shop):
    with pytest.raises(RefusedError, match="could change real things through “wipe”"):
        queue_run(shop("POST"))


def test_resume_takes_no_choices_and_leaves_a_live_commands_run_alone(console):
    answering = threading.Event()
    with webhook_agent(lambda request: answering.wait(60) and echo(request)) as agent:
        console.add_agent(agent.url)
        console.add_cases(echo_goldens(2))
        live = console.start("run", "--agent", "library")
        wait_until(lambda: len(agent.requests) == 2)
        resume = ["run", "--agent", "library", "--resume"]
        for flags in (["--fakes"], ["--tag", "smoke"], ["--build", "7"]):
            assert f"so {flags[0]}" in console.cli(*resume, *flags, status=2).stderr
        assert "Another command is working on run 1" in console.cli(*resume, status=2).stderr
        answering.set()
        assert (live.wait(60), len(agent.requests)) == (0, 2)


def test_a_key_that_the_agent_echoes_is_stored_and_reported_nowhere(api, default_model):
    steps = [*call("debug", {KEY: [KEY]}, {"seen": f"Bearer {KEY}"}), say(f"You sent {KEY} for harbour-hotel.")]
    with webhook_agent(lambda _: {"steps": steps, "variables": {"last": KEY}}) as server:
        headers = {"Authorization": f"Bearer {KEY}", "X-Tenant": "harbour-hotel"}
        import_csv(
            agent := make_agent(connector={"type": "webhook", "url": server.url, "headers": headers}), echo_goldens(1)
        )
        run = finished_run(agent)
        api.post(f"agents/{agent.pk}/chats/", {"input": {"text": "Hi"}})
    assert run.results.get().conversation.turns[0].reply == "You sent ******** for harbour-hotel."
    assert KEY not in whole_database() + api.download(f"runs/{run.pk}/junit/").decode() + str(default_model.bodies)


def test_posted_conversations_are_masked_unless_that_was_switched_off(api, agent):
    def posted(name):
        talk = {"id": name, "history": [{"type": "user", "text": "pay 4242 4242 4242 4242 100 USD"}]}
        [stored] = api.post(f"agents/{agent.pk}/conversations/", {"conversations": [talk]})["ids"]
        return api.get(f"conversations/{stored}/")["opening_words"]

    assert posted("first") == "pay [CARD_1] 100 USD"
    api.put(f"agents/{agent.pk}/redaction/", {"revision": 0, "enabled": False, "rules": {}})
    assert "4242" in posted("second")


def test_a_backup_alone_reveals_no_secret_and_its_key_file_restores_it(console, databases, tmp_path_factory):
    console.environment |= {"EVALCONSOLE_MODEL": "m", "EVALCONSOLE_MODEL_KEY": KEY}
    with webhook_agent(echo) as agent, chat_model(approve) as model:
        console.environment["EVALCONSOLE_MODEL_URL"] = model.url
        console.add_agent(None, connector={"type": "webhook", "url": agent.url, "headers": {"X-Key": "agent-key"}})
        console.add_cases(echo_goldens(1))
        console.cli("run", "--agent", "library")
        link, api = console.serve(), console.api()
        api.event_hooks = {}
        api.get(link)
        console.cli("backup", backup := console.folder / "b.zip")

        with zipfile.ZipFile(backup) as archive:
            content = "".join(archive.read(name).decode() for name in archive.namelist())
        secret_key = (console.folder / "home" / "secret-key").read_text()
        assert [
            one for one in (secret_key, KEY, "agent-key", api.cookies["evalconsole_session"]) if one in content
        ] == []
        key_file = console.folder / "b.zip.key"
        assert stat.S_IMODE(key_file.stat().st_mode) == 0o600

        folder = tmp_path_factory.mktemp("other")
        with Console(folder, databases.copy_into(folder)) as other:
            (folder / "home" / "secret-key").write_text("another key")
            key_file.rename(aside := console.folder / "aside")
            assert "secret key of this backup is missing" in other.cli("restore", backup, status=2).stderr
            aside.rename(key_file)
            other.cli("restore", backup)
            other.cli("run", "--agent", "library")
            assert agent.requests[-1].headers["X-Key"] == "agent-key"


def test_a_deleted_models_key_is_not_used_again():
    with webhook_agent(lambda _: "Other") as server, chat_model(lambda _: Response({}, status=400)) as model:
        connection = connection_create(name="judge", config=ModelConfig(model="m", url=model.url, key=KEY))
        import_csv(agent := make_agent(server.url), echo_goldens(1))
        broken, waiting = finished_run(agent), queue_run(agent)
    assert (model.requests[0].headers["Authorization"], broken.setup.judge.plain_key) == (f"Bearer {KEY}", "")
    connection_delete(connection=connection)
    waiting.refresh_from_db()
    assert waiting.state == "paused"
    with pytest.raises(RefusedError, match="model “judge” of this run has been deleted"):
        run_retry_errors(run=broken)


def test_an_editor_uses_the_servers_google_credentials_only_if_an_admin_allows_it(api):
    editor = Api(ida := person("editor"))
    connector = {"type": "cx-agent-studio", "app": "projects/p/locations/us/apps/a", "default_credentials": True}
    assert "ask an admin" in editor.post("agents/", {"name": "own", "connector": connector}, 403)["message"]

    approved = api.post("agents/", {"name": "approved", "connector": connector})
    path, edit = f"agents/{approved['id']}/draft/", {"op": "replace", "path": "/description", "value": "Ours"}
    editor.send("PATCH", path, {"revision": 1, "edits": [edit]})
    edit |= {"path": "/connector/app", "value": "projects/payroll/locations/us/apps/a"}
    editor.send("PATCH", path, {"revision": 2, "edits": [edit]}, 403)
    api.send("PATCH", f"people/{ida.pk}/", {"server_credentials": True})
    editor.send("PATCH", path, {"revision": 2, "edits": [edit]})


@pytest.mark.parametrize(("role", "is_anonymous"), [("editor", True), ("admin", False)])
def test_cloud_storage_is_read_with_the_servers_credentials_only_for_those_allowed(
    agent, monkeypatch, role, is_anonymous
):
    asked = []

    def client(*, anonymous):
        asked.append(anonymous)
        raise OSError

    monkeypatch.delenv("STORAGE_EMULATOR_HOST", raising=False)
    monkeypatch.setattr("apps.exchange.cloud_storage._client", client)
    Api(person(role)).upload(f"agents/{agent.pk}/imports/", 422, cloud_path="gs://bucket/file.csv")
    assert asked == [is_anonymous]


@pytest.mark.parametrize(("role", "status"), [("viewer", 403), ("editor", 403), ("admin", 200)])
def test_only_an_admins_token_reads_the_metrics(role, status):
    assert (
        Client().get("/metrics", headers={"Authorization": f"Bearer {Api(person(role)).token}"}).status_code == status
    )


def test_the_data_is_private_in_a_folder_that_anyone_can_read(tmp_path, databases):
    databases.copy_into(tmp_path)
    for path in (home := tmp_path / "home", *home.iterdir()):
        path.chmod(0o755 if path.name != "secret-key" else 0o600)
    Console(tmp_path).cli("sign-in-link")
    open_to_others = {path.name for path in home.iterdir() if path.stat().st_mode & 0o077 and path.stat().st_size}
    assert open_to_others == set()


def test_a_key_in_the_agents_address_is_in_no_export(default_model):
    with webhook_agent(lambda _: "Hello") as server:
        add_cases(agent := make_agent(f"{server.url}?api_key={KEY}&stage=blue"), golden(turn("Hi", "Hello")))
        archive = zipfile.ZipFile(io.BytesIO(exported(finished_run(agent))))
    everything = b"".join(map(archive.read, archive.namelist())).decode()
    assert KEY not in everything
    assert "api_key=********&stage=blue" in everything
