"""What takes real processes: the command line's part in the audit log, and limits that servers share."""

import asyncio
import re

import httpx2

from tests.api.test_mcp import connected
from tests.engine.harness import NEVER_CALLED


def test_commands_and_mcp_are_logged_and_two_servers_count_guesses_together(console):
    def guess(url):
        with httpx2.Client(base_url=url, trust_env=False, timeout=60) as web:
            token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', web.get("/sign-in/").text)[1]
            return web.post("/sign-in/", data={"login": "admin", "password": "no", "csrfmiddlewaretoken": token}).text

    async def save_version(token):
        async with connected(console.url, token) as client:
            await client.call_tool("save_version", {"agent_id": 1, "name": "v1"})

    console.add_agent(NEVER_CALLED)
    console.cli("run", "--agent", "library", status=2)
    token = console.cli("token").stdout.strip()
    servers = []
    for _ in range(2):
        console.serve("--no-worker")
        servers.append(console.url)
    asyncio.run(save_version(token))
    assert console.query("SELECT who, channel, address, action, subject, refused FROM accounts_auditentry ORDER BY id")[
        1:
    ] == [
        ("(operator)", "command", "", "Imported an agent", "Agent “library”", False),
        ("(operator)", "command", "", "Created an API token", "Token “Command line”", False),
        ("admin", "mcp", "127.0.0.1", "Saved a version", "Agent “library” · Version “v1”", False),
    ]
    assert ["Too many" in guess(servers[number % 2]) for number in range(6)] == [False] * 5 + [True]
