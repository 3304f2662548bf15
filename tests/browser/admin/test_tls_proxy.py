import re

from playwright.sync_api import expect

from tests.support.services import free_port, wait_until
from tests.support.tls_proxy import TlsProxy

PASSWORD = "a long passphrase"


def test_signing_in_and_forms_work_behind_a_tls_proxy(chromium, console):
    port = free_port()
    with TlsProxy(console.folder, port) as proxy, chromium.new_context(ignore_https_errors=True) as context:
        console.environment["EVALCONSOLE_URL"] = proxy.url
        server = console.start("serve", "--port", port)
        link = wait_until(lambda: re.search(rf"{proxy.url}/sign-in/\S+", server.log.read_text()))[0]
        page = context.new_page()
        assert "max-age" in page.goto(link).headers["strict-transport-security"]
        page.goto(f"{proxy.url}/password/set/")
        for field in page.locator("input[type=password]").all():
            field.fill(PASSWORD)
        field.press("Enter")
        page.wait_for_url("**/agents/")

        context.clear_cookies()
        proxy.added_headers = {"Host": proxy.url.removeprefix("https://"), "X-Forwarded-Proto": "https"}
        page.goto(f"{proxy.url}/tokens/")
        page.locator("input[name=login]").fill("admin")
        page.locator("input[name=password]").fill(PASSWORD)
        page.keyboard.press("Enter")
        page.get_by_label("Name", exact=True).fill("Prometheus")
        page.get_by_role("button", name="Create token").click()
        expect(page.get_by_label("Your new token")).to_be_visible()
        cookies = {cookie["name"]: cookie for cookie in context.cookies()}
        assert cookies["evalconsole_session"]["secure"]
        assert cookies["evalconsole_csrf"]["secure"]

        form = {"name": "Another", "csrfmiddlewaretoken": cookies["evalconsole_csrf"]["value"]}
        for origin, status in ((proxy.url, 200), ("https://other.example", 403)):
            assert page.request.post(f"{proxy.url}/tokens/", form=form, headers={"Origin": origin}).status == status

        direct = f"http://127.0.0.1:{port}"
        assert page.request.get(f"{direct}/healthz", max_redirects=0).status == 200
        plain = page.request.get(f"{direct}/tokens/", headers={"X-Forwarded-Proto": "http"}, max_redirects=0)
        assert plain.headers["location"] == f"{proxy.url}/tokens/"
