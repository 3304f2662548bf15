import json
import re
import sys

import httpx2 as httpx
import yaml

from tests.support.agents.library import echo, echo_goldens
from tests.support.compose import ROOT, Stack, compose_config
from tests.support.console import Console
from tests.support.servers import webhook_agent
from tests.support.services import Postgres, wait_until

PASSWORD = "awkward/in:a@url?%41"


def test_there_is_no_default_password(tmp_path):
    done = compose_config(tmp_path, {})
    assert done.returncode != 0
    assert "Set it in .env" in done.stderr


def test_only_the_web_server_is_published_and_ollama_is_optional(tmp_path):
    done = compose_config(tmp_path, {"POSTGRES_PASSWORD": PASSWORD, "WORKERS": 3}, "--profile", "ollama")
    services = yaml.safe_load(done.stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["web"]
    assert "127.0.0.1" in str(services["web"]["ports"])
    assert [name for name, service in services.items() if "profiles" in service] == ["ollama"]
    assert int(services["worker"]["deploy"]["replicas"]) == 3
    assert services["worker"]["volumes"] == services["web"]["volumes"]
    assert all("host-gateway" in str(services[name]["extra_hosts"]) for name in ("web", "worker"))
    assert re.findall(r"^USER (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE) == ["10001"]


def test_the_compose_files_commands_become_healthy_and_finish_a_run(tmp_path):
    with Stack(tmp_path, {"POSTGRES_PASSWORD": PASSWORD}) as stack, webhook_agent(echo) as agent:
        for name in ("postgres", "redis"):
            stack.start(name)
            wait_until(lambda name=name: stack.is_healthy(name))
        containers = [("web", 1), ("worker", 1), ("worker", 2)]
        assert not any(stack.is_healthy(*container) for container in containers[:2])
        processes = [stack.start(*container) for container in containers]  # all at once, on an empty database
        wait_until(lambda: all(re.search("is running|is ready", one.log.read_text()) for one in processes), 120)
        for container in containers:
            wait_until(lambda container=container: stack.is_healthy(*container))

        token = stack.execute("web", "evalconsole", "token").stdout.strip()
        with httpx.Client(base_url=stack.url, headers={"Authorization": f"Bearer {token}"}, trust_env=False) as api:
            connector = {"type": "webhook", "url": agent.url, "supports": ["history"], "headers": {"X-Key": "k" * 12}}
            made = api.post("/api/v1/agents/", json={"name": "library", "connector": connector}).json()
            (tmp_path / "goldens.csv").write_text(echo_goldens(5))
            remote = ["--agent", "library", "--url", stack.url, "--token", token, "--json"]
            assert stack.execute("web", "evalconsole", "import", "goldens.csv", *remote).returncode == 0
            run = api.post(f"/api/v1/agents/{made['id']}/runs/", json={}).json()
            wait_until(lambda: api.get(f"/api/v1/runs/{run['id']}/").json()["state"] == "completed")
            assert {request.headers["X-Key"] for request in agent.requests} == {"k" * 12}  # the secret key is shared
            metrics = api.get("/metrics").text
            assert 'evalconsole_latest_run_results{agent="library",status="passed"} 5.0' in metrics
            assert 'evalconsole_workers{state="alive"} 2.0' in metrics

            processes[-1].terminate()
            assert processes[-1].wait(30) == 0
            assert not stack.is_healthy("worker", 2)
            assert len(api.get("/api/v1/operations/").json()["workers"]) == 1
            link_token = "T" * 32
            api.get(f"/sign-in/{link_token}/")

    logs = "".join(process.log.read_text() for process in processes)
    lines = [json.loads(line) for line in logs.splitlines()]
    assert "/sign-in/********/" in {line.get("path") for line in lines}
    assert [line["message"] for line in lines if line["level"] != "INFO"] == [
        "No admin has a password yet. “evalconsole sign-in-link” prints a link to sign in with."
    ]
    assert not any(secret in logs for secret in (token, link_token, PASSWORD))


def test_processes_that_share_only_the_database_can_migrate_it_at_once(tmp_path):
    with Postgres() as postgres, Console(tmp_path, {"DATABASE_URL": postgres.url}) as console:
        commands = []
        for home in "ab":
            console.environment["EVALCONSOLE_HOME"] = str(tmp_path / home)
            commands.append(console.start("sign-in-link"))
        assert [command.wait(120) for command in commands] == [0, 0]
        assert console.query("SELECT app, name FROM django_migrations GROUP BY 1, 2 HAVING count(*) > 1") == []


def test_djangos_deployment_check_is_clean_behind_a_tls_proxy(tmp_path):
    environment = {"EVALCONSOLE_URL": "https://evals.example.com", "DJANGO_SETTINGS_MODULE": "evalconsole.settings"}
    done = Console(tmp_path, environment, sys.executable).cli(ROOT / "manage.py", "check", "--deploy")
    assert (done.stdout, done.stderr) == ("System check identified no issues (0 silenced).\n", "")
