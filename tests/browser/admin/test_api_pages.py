from playwright.sync_api import expect

from tests.browser.looking import look


def test_a_token_is_made_tried_in_the_reference_and_revoked(page, console):
    def status():
        return page.request.get(f"{console.url}/api/v1/", headers={"Authorization": f"Bearer {token}"}).status

    page.goto(console.serve())
    page.get_by_role("link", name="API tokens").click()
    page.get_by_label("Name").fill("GitHub Actions")
    look(page, "tokens-empty")
    page.get_by_role("button", name="Create token").click()
    token = page.get_by_label("Your new token").input_value()
    look(page, "tokens-new")
    assert status() == 200

    page.get_by_role("link", name="API reference").click()
    page.locator("#operations-tag-agents").click()
    operation = page.locator("#operations-agents-create_agent")
    operation.get_by_text("Create agent").click()
    operation.get_by_role("button", name="Try it out").click()
    operation.locator("textarea").fill('{"name": "shop", "connector": {"type": "hosted"}}')
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table .response .response-col_status")).to_have_text("201")

    page.get_by_role("link", name="Back to the console").click()
    page.get_by_role("button", name="Revoke GitHub Actions").click()
    page.get_by_role("dialog").get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("You have no tokens")).to_be_visible()
    assert status() == 401
