"""Connecting a model, by clicking."""

from playwright.sync_api import expect

from tests.browser.looking import look
from tests.support.servers import chat_model

KEY = "a-very-private-key"


def assert_hidden_while_testing(page, button, result):
    held = []
    page.route("**/models/**", lambda route: held.append(route), times=1)
    button.click()
    expect(result).to_be_hidden()
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    expect(result).to_be_visible()


def test_connect_test_and_delete_a_model(page, console):
    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    with chat_model(lambda body: "It is <b>sunny</b>." if "tools" in body else {"colour": "blue"}) as model:
        page.goto(console.serve())
        page.get_by_role("link", name="Models").click()
        expect(page.get_by_text("No language model is connected")).to_be_visible()
        look(page, "models-empty")

        page.get_by_role("link", name="Connect a model").click()
        page.get_by_label("Provider").select_option("vertex")
        expect(page.get_by_label("API key")).to_be_hidden()
        look(page, "model-vertex")
        page.get_by_label("Provider").select_option("openai-compatible")
        expect(page.get_by_label("Project ID")).to_be_hidden()
        button("Azure").click()
        expect(page.get_by_label("Send the key as")).to_have_value("api-key")
        page.get_by_label("Address", exact=True).fill(model.url)
        page.get_by_label("Model", exact=True).fill("small-1")
        page.get_by_label("API key").fill(KEY)

        button("Save").click()
        expect(page.get_by_text("This field is required.")).to_be_visible()
        expect(page.get_by_label("API key")).to_have_value(KEY)
        assert KEY not in page.content()
        page.get_by_label("Name").fill("Team judge")
        button("Test connection").click()
        expect(page.locator("#trial")).to_contain_text("The model called no tool. It said: It is <b>sunny</b>.")
        look(page, "model-tested")
        assert_hidden_while_testing(page, button("Test connection"), page.locator("#trial").get_by_text("Works"))

        button("Save").click()
        expect(page.get_by_role("row", name="Team judge")).to_contain_text("Default")
        button("Test Team judge").click()
        expect(page.get_by_role("dialog")).to_contain_text("Works")
        assert [request.headers["api-key"] for request in model.requests] == [KEY] * 6
        assert_hidden_while_testing(page, button("Test again"), page.get_by_role("dialog").get_by_text("Works"))
        page.keyboard.press("Escape")

    page.get_by_label("More actions for Team judge").click()
    look(page, "models")
    button("Stop using as default").click()
    expect(page.get_by_text("No model is the default")).to_be_visible()
    page.get_by_label("More actions for Team judge").click()
    button("Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("No language model is connected")).to_be_visible()
