"""From nothing to a green, a red and again a green run, by clicking alone."""

from playwright.sync_api import expect

from tests.browser import building, chatting
from tests.browser.editing import run_case
from tests.browser.looking import look
from tests.support.agents import hosted
from tests.support.servers import approve, chat_model, data_of, task_of


def shop_assistant(body):
    """Follows its instructions on one point, the courier's name; as the judge it fails any other wording."""
    if not hosted.is_agent_request(body):
        return (
            {"reason": f"It says “{data_of(body)['actual_reply']}”", "score": 0}
            if task_of(body) == "semantic_match"
            else approve(body)
        )
    results = hosted.tool_results(body)
    if "refund" not in hosted.last_user_text(body):
        courier = "Swift" if "Swift" in hosted.system_text(body) else "Heron"
        return f"It is {results[0]['status']}, with {courier}." if results else hosted.calls(("find_order", {"id": 7}))
    if "refund" not in hosted.tool_names(body):
        return hosted.hands_off("billing")
    return "It is refunded." if results else hosted.calls(("refund", {"id": 7}))


def open_case(page):
    page.get_by_role("navigation", name="This agent").get_by_role("link", name="Evaluate").click()
    building.follow(page, page.get_by_role("link", name="Order and refund", exact=True))


def test_connect_build_chat_save_break_accept(page, console):
    with chat_model(shop_assistant) as model:
        page.goto(console.serve())
        building.follow(page, page.get_by_role("link", name="Models"))
        building.follow(page, page.get_by_role("link", name="Connect a model"))
        page.get_by_label("Name").fill("Team model")
        page.get_by_label("Address", exact=True).fill(model.url)
        page.get_by_label("Model", exact=True).fill("small-1")
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_role("link", name="Team model", exact=True)).to_be_visible()

        building.new_agent(page, "shop")
        building.choose_model(page, "Team model")
        building.write_instructions(page, "Our courier is Heron.")
        building.add_tool(page, "find_order", parameters={"id": "Whole number"}, answers=[({}, {"status": "sent"})])
        building.add_tool(page, "refund", parameters={"id": "Whole number"}, answers=[({}, {"done": True})])
        building.add_sub_agent(page, "billing", "Refunds", "Refund orders.", tools=["refund"])

        chatting.open_simulator(page)
        expect(chatting.chat(page, "Where is order 7?")).to_contain_text("It is sent, with Heron.")
        expect(chatting.chat(page, "I want a refund.")).to_contain_text("billing")
        chatting.save_as_golden(page, "Order and refund")
        run_case(page, "passed")

        building.follow(page, page.get_by_role("link", name="Build"))
        building.write_instructions(page, "Our courier is Swift.")
        open_case(page)
        run_case(page, "failed")
        building.follow(page, page.get_by_role("link", name="Order and refund"))
        expect(page.locator("#turn-1 .tone-fail .reply").last).to_contain_text("Swift")
        expect(page.locator("#turn-2 header .state")).to_have_text("Passed")
        page.locator("#turn-1").get_by_role("button", name="Raw").click()
        expect(page.get_by_role("dialog")).to_contain_text("Our courier is Swift.")
        look(page, "turn-raw")
        page.keyboard.press("Escape")

        page.get_by_role("button", name="Save as golden").click()
        expect(page.get_by_role("dialog").locator("del")).to_contain_text("Heron")
        page.get_by_role("dialog").get_by_role("button", name="Save as golden").click()
        expect(page.get_by_text("was saved as revision 2")).to_be_visible()
        open_case(page)
        run_case(page, "passed")
