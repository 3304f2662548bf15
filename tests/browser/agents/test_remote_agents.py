"""Connecting an endpoint that knows nothing of the console, by clicking alone."""

from playwright.sync_api import expect

from tests.browser import chatting
from tests.browser.building import save
from tests.browser.looking import look
from tests.support.agents.helpdesk import MARKUP, helpdesk


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def field(page, label):
    return page.get_by_label(label, exact=True).filter(visible=True)


def pick(page, path, use):
    field(page, f"Use as: {path}").click()
    press(page, use)
    expect(page.get_by_role("list", name="The response").locator(".state", has_text=use).first).to_be_visible()
    expect(field(page, f"Use as: {path}")).to_be_focused()


def test_pick_the_paths_of_an_endpoint_then_test_it_and_chat(page, console):
    with helpdesk() as endpoint:
        page.goto(console.serve())
        press(page, "New agent")
        field(page, "Name").fill("helpdesk")
        field(page, "Kind of agent").select_option("http")
        field(page, "Address").fill(endpoint.url)
        save(page, "Create agent", "pick the reply")
        look(page, "connector-http-new")

        press(page, "Add header")
        field(page, "Header name").fill("X-Key")
        field(page, "Header value").fill("typed-secret")
        press(page, "Get a response")
        expect(page.get_by_role("list", name="The response")).to_contain_text(MARKUP)
        pick(page, "output.bubbles[*].text", "Reply")
        pick(page, "thread", "Conversation id")
        expect(page.get_by_text("The body now sends this id back as “thread”.")).to_be_visible()
        field(page, "Message to send").fill("Refund order 7")
        field(page, "Message to send").press("Enter")
        expect(page.get_by_role("list", name="The response")).to_contain_text("find_order")
        pick(page, "actions", "Tool calls")
        pick(page, "actions[0].got", "Tool result")
        pick(page, "context", "Variables")
        pick(page, '"route-to"', "Hand-off")
        press(page, "Test connection")
        expect(page.get_by_role("region", name="Connection test")).to_contain_text(f"Turn 1 {MARKUP}")
        look(page, "connector-http")
        with page.expect_event("load"):
            field(page, "Time-out").press("Enter")
        expect(page.get_by_text("The connection was saved.")).to_be_visible()

        for kind in ("openai", "adk", "ag-ui"):
            field(page, "Kind of agent").select_option(kind)
            look(page, f"connector-{kind}")
        page.on("dialog", lambda warning: warning.accept())
        chatting.open_simulator(page)
        expect(chatting.chat(page, "Hello")).to_contain_text("Turn 1")
        turn = chatting.chat(page, "Refund order 7")
        for text in ("Turn 2", "find_order", "billing", "last_order"):
            expect(turn).to_contain_text(text)
        chatting.send(page, "Break")
        press(page.get_by_role("alert"), "Raw")
        expect(page.get_by_role("dialog")).to_contain_text("Reply: HTTP 500")
        press(page, "Close")
        press(turn, "Raw")
        expect(page.get_by_role("dialog")).to_contain_text('"message": "Refund order 7"')
        expect(page.get_by_role("dialog")).not_to_contain_text("typed-secret")
        look(page, "simulator-raw")
    assert {request.headers["X-Key"] for request in endpoint.requests} == {"typed-secret"}
