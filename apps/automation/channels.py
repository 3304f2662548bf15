"""Sending one message, once: by signed webhook, to Slack or by e-mail."""

import asyncio
import html
import json
import smtplib
from functools import partial
from urllib.parse import urlsplit
from uuid import UUID

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend
from pydantic import SecretStr

from apps.automation.definitions import Message, NoticeDefinition
from evalconsole.engine.common.base import Json
from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.common.wording import listed
from evalconsole.engine.connectors.native.webhook import signature_headers
from evalconsole.engine.http.outbound import Endpoint, Outbound, Response, StatusError

TIMEOUT = 10  # seconds
SLACK_TEXT_LENGTH = 3000
NO_MAIL_SERVER = "No mail server is set. Ask the console's operator to set EMAIL_URL."


class UndeliveredError(Exception):
    def __init__(self, problem: str, *, lasting: bool) -> None:
        super().__init__(problem)
        self.lasting = lasting  # another attempt would end the same way


def send(notice: NoticeDefinition, message: Message, key: UUID) -> None:
    if notice.channel == "webhook":
        secret = _readable(notice.signing_secret, "signing secret")
        sign = partial(signature_headers, secret)
        endpoint = Endpoint(notice.url, "The webhook", Party.CONNECTION, TIMEOUT, secrets=[secret], sign=sign)
        _post(endpoint, {"id": str(key), **message.model_dump(mode="json")})
    elif notice.channel == "slack":
        url = _readable(notice.slack_url, "Slack address")
        path = urlsplit(url).path
        secrets = [url, path, path.rpartition("/")[2]]
        _post(Endpoint(url, "Slack", Party.CONNECTION, TIMEOUT, secrets=secrets), _for_slack(message))
    else:
        _mail(notice.recipients, message)


def _readable(secret: SecretStr | None, what: str) -> str:
    if not secret:
        problem = f"The {what} could not be decrypted, because the console's secret key changed. Set it again."
        raise UndeliveredError(problem, lasting=True)
    return secret.get_secret_value()


def _post(endpoint: Endpoint, payload: Json) -> None:
    async def post() -> Response:
        async with Outbound(settings.OUTBOUND_HOSTS) as http:
            return await http.request(endpoint, "POST", json.dumps(payload).encode())

    try:
        response = asyncio.run(post())
    except FaultError as fault:
        raise UndeliveredError(str(fault), lasting=False) from None
    if not 200 <= response.status < 300:
        lasting = response.status < 500 and response.status not in {408, 429}
        raise UndeliveredError(str(StatusError(endpoint, response.status, response.text)), lasting=lasting)


def _for_slack(message: Message) -> Json:
    """Names and reasons go in plain-text blocks, so that they can neither format, link nor mention anyone."""
    blocks: list[Json] = [
        {"type": "section", "text": {"type": "plain_text", "text": _escaped(text), "emoji": False}}
        for text in [message.title, *filter(None, message.lines)]
    ]
    if message.url:
        blocks.append({"type": "section", "text": {"type": "mrkdwn", "text": f"<{message.url}|Open in evalconsole>"}})
    return {"text": _escaped(message.title), "mrkdwn": False, "blocks": blocks}


def _escaped(text: str) -> str:
    escaped = html.escape(text, quote=False)
    return escaped if len(escaped) <= SLACK_TEXT_LENGTH else escaped[: SLACK_TEXT_LENGTH - 1] + "…"


def _mail(recipients: list[str], message: Message) -> None:
    if not settings.EMAIL_HOST:
        raise UndeliveredError(NO_MAIL_SERVER, lasting=True)
    body = "\n\n".join(filter(None, [*message.lines, message.url]))
    letter = EmailMessage(" ".join(message.title.split()), body, to=recipients)
    letter.extra_headers["Auto-Submitted"] = "auto-generated"
    try:
        with EmailBackend() as backend:
            assert backend.connection
            # Django's own `send` would not tell if only some of the recipients were refused.
            content = letter.message().as_bytes(linesep="\r\n")  # type: ignore[call-arg]
            refused = backend.connection.sendmail(letter.from_email, recipients, content)
    except smtplib.SMTPRecipientsRefused as error:
        refused = error.recipients
    except smtplib.SMTPResponseException as error:
        said = error.smtp_error.decode(errors="replace") if isinstance(error.smtp_error, bytes) else error.smtp_error
        problem = f"The mail server answered {error.smtp_code}: {said}"
        raise UndeliveredError(problem, lasting=error.smtp_code >= 500) from None
    except OSError as error:
        raise UndeliveredError(f"The mail server could not be used: {error.strerror or error}", lasting=False) from None
    if refused:
        others_have_it = len(refused) < len(set(recipients))
        problem = f"The mail server refused {listed(list(refused))}.{' The others got it.' if others_have_it else ''}"
        raise UndeliveredError(problem, lasting=others_have_it or all(code >= 500 for code, _ in refused.values()))
