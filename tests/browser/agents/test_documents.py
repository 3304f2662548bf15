"""Giving an agent reference documents, by clicking alone."""

from playwright.sync_api import expect

from tests.browser import building
from tests.browser.building import follow, open_tab, save
from tests.browser.looking import look
from tests.support.pdfs import pdf

POLICY = """<h1>Returns</h1>
<p style="width: 36em">You can return any item within 30 days of its delivery, and the return is free. We pay the money
back to the card that you used, as soon as the item has arrived at our office in Leeds and has been checked.</p>
<ul><li>Keep the receipt.</li><li>Use the original box.</li></ul>"""


def choose(page, files):
    chosen = [{"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files.items()]
    page.get_by_label("Drop files here").set_input_files(chosen)


def test_upload_paste_edit_compare_and_delete_documents(page, console):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.set_content(POLICY)
    printed = page.pdf()
    page.goto(console.serve())
    building.new_agent(page, "shop", "http://127.0.0.1:9/")
    open_tab(page, "Documents")
    expect(page.get_by_text("they are not sent to the agent")).to_be_visible()
    look(page, "documents-empty")

    page.get_by_role("button", name="Upload files").click()
    choose(page, {"Returns.pdf": printed, "Scan.pdf": pdf(""), "Locked.pdf": pdf("Secret", password="key")})
    page.get_by_role("button", name="Upload", exact=True).click()
    expect(page.get_by_role("alert").filter(has_text="Scan.pdf: This PDF holds no text")).to_be_visible()
    look(page, "documents-refused")
    manual = "\n".join(f"Regal {number} enthält Farbe." for number in range(5000))
    choose(page, {"Returns.pdf": printed, "Manual.txt": manual.encode("cp1252")})
    save(page, "Upload", "2 documents added.")
    look(page, "documents")
    building.save_version(page, "v1")

    open_tab(page, "Documents")
    follow(page, page.get_by_role("link", name="Returns", exact=True))
    text = page.get_by_label("Text", exact=True)
    assert " ".join(POLICY[POLICY.index("You can") : POLICY.index("</p>")].split()) in text.input_value()
    look(page, "document")
    text.fill(text.input_value().replace("30 days", "14 days"))
    save(page, "Save document", "The document was saved.")

    follow(page, page.get_by_role("link", name="Paste text"))
    page.get_by_label("Name", exact=True).fill("Доставка")
    text.fill("<img src=x onerror=alert(1)> " + "Доставка бесплатна. " * 30_000)  # over 3 MB if percent-encoded
    save(page, "Save document", "The document was saved.")
    expect(page.get_by_text("<img src=x onerror=alert(1)>")).to_be_visible()

    page.get_by_role("button", name="Delete Manual").click()
    expect(page.get_by_text("Saved versions and past runs keep their copy.")).to_be_visible()
    look(page, "document-delete")
    save(page, "Delete", "The document “Manual” was deleted.")

    open_tab(page, "Versions")
    follow(page, page.get_by_role("button", name="Show differences"))
    expect(page.locator("ins").filter(has_text="14").first).to_be_visible()
    look(page, "documents-compared")
