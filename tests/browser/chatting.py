"""Steps in the simulator and in History, from any page of an agent."""

from playwright.sync_api import expect


def open_simulator(page):
    page.get_by_role("navigation", name="This agent").get_by_role("link", name="Simulator").click()
    expect(message_box(page)).to_be_focused()


def open_history(page):
    page.get_by_role("navigation", name="This agent").get_by_role("link", name="History").click()
    expect(page.get_by_role("heading", name="History")).to_be_visible()


def message_box(page):
    return page.get_by_role("textbox", name="Message")


def set_variable(page, name, value):
    page.get_by_role("complementary", name="Variables and options").get_by_label(name, exact=True).fill(value)


def send(page, text):
    """Without waiting for the answer."""
    message_box(page).fill(text)
    message_box(page).press("Enter")


def chat(page, text):
    """Send a message and return its turn, once the agent has answered."""
    turns = page.locator("#turns > .chat-turn")
    before = turns.count()
    send(page, text)
    expect(turns).to_have_count(before + 1)
    return turns.nth(before)


def save_as_golden(page, name, tags=""):
    """From the simulator. Ends on the test case's page."""
    page.get_by_label("More actions").click()
    page.get_by_role("button", name="Save as golden").click()
    confirm_golden(page, name, tags)


def confirm_golden(page, name, tags="", replacements=None):
    """Fill in the open dialog. `replacements` maps placeholders to values."""
    dialog = page.get_by_role("dialog")
    for placeholder, value in (replacements or {}).items():
        dialog.get_by_label(f"Replace {placeholder} with").fill(value)
    dialog.get_by_label("Name", exact=True).fill(name)
    dialog.get_by_label("Tags").fill(tags)
    dialog.get_by_role("button", name="Save golden").click()
    expect(page.get_by_text("The conversation was saved as a golden.")).to_be_visible()


def upload_conversations(page, path):
    """From History."""
    if not page.get_by_role("dialog").is_visible():
        page.get_by_role("button", name="Upload").click()
    page.get_by_label("Log file").set_input_files(path)
    page.get_by_role("dialog").get_by_role("button", name="Upload").click()
