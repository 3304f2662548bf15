"""Connecting agents in CX Agent Studio and Dialogflow CX by clicking alone."""

from playwright.sync_api import expect

from tests.browser.building import follow, open_tab, save
from tests.browser.looking import look
from tests.connectors.google.cx_agent_studio_server import APP, CxAgentStudio
from tests.connectors.google.dialogflow_cx_server import AGENT, DialogflowCx
from tests.support.providers import service_account
from tests.support.servers import JsonServer, in_order

TOKEN = "ya29.made-for-the-test"


def field(page, label):
    return page.get_by_label(label, exact=True).filter(visible=True)


def try_at(page, server, key):
    """Returns what the connection test says of each thing that a connector may support or observe."""
    field(page, "Other address").fill(server.url)
    field(page, "Key").fill(key)
    expect(field(page, "Other address")).to_have_value(server.url)
    outcome = page.get_by_role("region", name="Connection test")
    earlier = outcome.element_handle()
    page.get_by_role("button", name="Test connection").click()
    earlier.wait_for_element_state("hidden")
    expect(outcome).to_contain_text("You said: Hello")
    return dict(zip(*(outcome.locator(tag).all_inner_texts() for tag in ("dt", "dd")), strict=True))


def test_connect_to_each_of_googles_services(page, console):
    page.goto(console.serve())
    follow(page, page.get_by_role("navigation", name="Console").get_by_role("link", name="Agents"))
    page.get_by_role("button", name="New agent", exact=True).click()
    field(page, "Name").fill("library")
    field(page, "Kind of agent").select_option("cx-agent-studio")
    field(page, "App").fill(APP)
    field(page, "Key").fill(TOKEN)
    look(page, "new-google-agent")
    save(page, "Create agent", "was created")
    open_tab(page, "Connection")

    with CxAgentStudio(TOKEN) as app, JsonServer(in_order({"access_token": TOKEN})) as sign_in:
        field(page, "Deployment").fill("d-1")
        found = try_at(page, app, service_account(sign_in.url).replace(", ", ",\n  "))
    assert (found["History"], found["Tool calls"], found["The matched intent"]) == ("Built in", "Yes", "No")
    look(page, "connection-cx-agent-studio")

    with DialogflowCx(TOKEN) as service:
        field(page, "Kind of agent").select_option("dialogflow-cx")
        field(page, "Agent").fill(AGENT)
        found = try_at(page, service, TOKEN)
    assert (found["History"], found["The matched intent"]) == ("No", "Yes")
    look(page, "connection-dialogflow-cx")
    save(page, "Save connection", "The connection was saved.")
    expect(field(page, "Agent")).to_have_value(AGENT)
