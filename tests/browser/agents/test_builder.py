"""Building a hosted agent and connecting a remote one, by clicking alone."""

from playwright.sync_api import expect

from evalconsole.engine.schema.agents import Fake
from evalconsole.formats.agent_file import read_agent
from tests.browser import building
from tests.browser.building import follow, open_tab, save
from tests.browser.looking import look
from tests.support.servers import webhook_agent

MARKUP = "<img src=x onerror=alert(1)>"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def downloaded_agent(page):
    page.get_by_label("More for").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download agent file").click()
    return read_agent(download.value.path().read_bytes(), "agent.yaml")


def test_build_a_hosted_agent_then_compare_restore_and_add_an_environment(page, console):
    page.goto(console.serve())
    building.new_agent(page, "shop")
    building.add_variable(page, "status", default="unknown")
    look(page, "build-variables")
    building.fill_tool(
        page,
        "find_order",
        description=f"Finds an order {MARKUP}",
        parameters={"id": "Whole number"},
        answers=[({}, "No such order"), ({"id": "seven"}, {"status": "sent", "paid": True})],
        sets={"status": "status"},
    )
    press(page, "Move answer up")
    press(page, "Edit as JSON Schema")
    expect(page.get_by_label("JSON Schema")).to_contain_text('"type": "integer"')
    press(page, "Edit as rows")
    expect(page.get_by_label("Parameter name")).to_have_value("id")
    press(page, "Save tool")
    expect(page.get_by_text("Enter a whole number")).to_be_visible()
    expect(page.get_by_label("Compared with")).to_be_focused()
    look(page, "build-tool")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("7")
    save(page, "Save tool", "The tool was saved.")
    building.add_tool(
        page, "refund", parameters={"id": "Text"}, address="http://127.0.0.1:9/", fakes=[({"id": "7"}, {"euros": 12.5})]
    )
    building.add_sub_agent(page, "billing", description="Refunds", instructions="Refund once.", tools=["refund"])
    open_tab(page, "Tools")
    expect(page.get_by_role("row").filter(has_text="find_order")).to_contain_text(MARKUP)
    look(page, "build-tools")
    open_tab(page, "Sub-agents")
    follow(page, page.get_by_role("link", name="Edit billing"))
    look(page, "build-sub-agent")

    open_tab(page, "Instructions")
    page.get_by_label("Instructions", exact=True).fill("Greet the customer.\nLook orders up with ")
    page.get_by_text("Insert into instructions").click()
    press(page, "Tool find_order")
    save(page, "Save instructions", "The instructions were saved.")
    look(page, "build-instructions")
    first = downloaded_agent(page)
    find_order, refund = first.tools
    assert first.instructions == "Greet the customer.\nLook orders up with {@TOOL: find_order}"
    assert find_order.parameters == {"type": "object", "properties": {"id": {"type": "integer"}}, "required": ["id"]}
    assert find_order.action.answers == [
        Fake(args={"id": 7}, response={"status": "sent", "paid": True}),
        Fake(error="No such order"),
    ]
    assert (find_order.sets, refund.fakes) == ({"status": "status"}, [Fake(args={"id": "7"}, response={"euros": 12.5})])
    assert first.sub_agents[0].tools == ["refund"]

    building.save_version(page)
    building.write_instructions(page, first.instructions.replace("customer", MARKUP))
    open_tab(page, "Versions")
    follow(page, page.get_by_role("link", name="Compare with draft"))
    expect(page.locator("del")).to_have_text("customer")
    expect(page.locator("ins")).to_have_text(MARKUP)
    page.get_by_text("unchanged parts").click()
    look(page, "build-compare")
    open_tab(page, "Versions")
    press(page, "Restore")
    expect(page.get_by_label("Save the present draft")).to_be_checked()
    look(page, "build-restore")
    with page.expect_event("load"):
        press(page.get_by_role("dialog"), "Restore")
    expect(page.get_by_text("The earlier draft is version “v2”.")).to_be_visible()
    look(page, "build-versions")
    assert downloaded_agent(page) == first

    open_tab(page, "Environments")
    press(page, "Add environment")
    page.get_by_label("Name", exact=True).fill("staging")
    with page.expect_response("**/environments/new/"):
        page.get_by_label("Version", exact=True).select_option(label="v1")
    expect(page.locator(".htmx-request")).to_have_count(0)
    page.get_by_label("status", exact=True).fill("late")
    look(page, "build-environment")
    save(page, "Save environment", "The environment was saved.")
    expect(page.get_by_role("row").last.get_by_role("cell")).to_contain_text(["staging", "v1", 'status: "late"'])
    look(page, "build-environments")


def test_a_typed_secret_outlasts_a_test_and_a_refusal_without_being_sent_back(page, console):
    with webhook_agent(lambda _: f"Hello {MARKUP}", applied=["history"]) as agent:
        page.goto(console.serve())
        building.new_agent(page, "desk", address=agent.url)
        page.get_by_label("History: it takes").check()
        page.get_by_label("Tool fakes: it answers").check()
        press(page, "Add header")
        page.get_by_label("Header name").fill("X-Key")
        page.get_by_label("Header value").fill("typed-secret")
        press(page, "Test connection")
        outcome = page.get_by_role("region", name="Connection test")
        expect(outcome).to_contain_text(f"Hello {MARKUP}")
        expect(outcome).to_contain_text("Not confirmed")
        look(page, "build-connection")

        page.get_by_label("Time-out").fill("0")
        press(page, "Save connection")
        expect(page.get_by_text("Allow more than 0 seconds.")).to_be_visible()
        page.get_by_label("Time-out").fill("30")
        warnings = []
        page.on("dialog", lambda warning: (warnings.append(warning.type), warning.dismiss()))
        page.get_by_role("link", name="Variables").click(no_wait_after=True)
        save(page, "Save connection", "The connection was saved.")
        assert warnings == ["beforeunload"]
        expect(page.get_by_label("Header value")).to_have_value("")
        press(page, "Test connection")
        expect(outcome).to_contain_text("Latency")
    assert [request.headers["X-Key"] for request in agent.requests] == ["typed-secret"] * 2

    follow(page, page.get_by_role("link", name="Agents", exact=True))
    look(page, "agents")
    press(page, "New agent")
    page.get_by_label("Kind of agent").select_option("webhook")
    look(page, "agent-new")
