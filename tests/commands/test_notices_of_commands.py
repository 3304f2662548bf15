import json

from aiosmtpd.smtp import AuthResult

from tests.support.agents.library import echo, echo_goldens
from tests.support.mail import MailServer
from tests.support.servers import webhook_agent


def test_a_run_with_no_server_sends_its_notices_before_the_command_ends(console):
    def signs_in(_server, _session, _envelope, _mechanism, given):
        return AuthResult(success=(given.login, given.password) == (b"qa@example.com", b"p/w"), handled=False)

    notice = json.dumps({"name": "QA", "channel": "email", "recipients": ["qa@example.com"]})
    with webhook_agent(echo) as agent, MailServer(authenticator=signs_in, auth_require_tls=False) as mail:
        console.add_agent(agent.url)
        console.add_cases(echo_goldens(1))
        columns = "agent_id, name, definition, revision, enabled"
        console.execute(f"INSERT INTO automation_notice ({columns}) VALUES (1, 'QA', '{notice}', 1, true)")
        console.environment["EVALCONSOLE_MAIL_FROM"] = "Evals <evals@example.com>"
        console.environment["EMAIL_URL"] = f"smtp://qa%40example.com:p%2Fw@127.0.0.1:{mail.port}"
        console.cli("run", "--agent", "library")
        console.environment["EMAIL_URL"] = f"smtp://qa%40example.com:wrong@127.0.0.1:{mail.port}"
        warned = console.cli("run", "--agent", "library").stderr
    [(_, letter)] = mail.letters
    assert (letter["Subject"], letter["From"]) == ("library: run 1 has ended", "Evals <evals@example.com>")
    assert "The notice “QA” was not delivered. The mail server answered 535" in warned

    console.environment["EMAIL_URL"] = "mail.example.com"
    assert "EMAIL_URL must start with" in console.cli("sign-in-link", status=2).stderr
