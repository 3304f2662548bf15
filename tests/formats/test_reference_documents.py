import pytest

from evalconsole.engine.common import limits
from evalconsole.formats.agent_file import read_agent
from evalconsole.formats.problems import UnreadableError
from evalconsole.formats.reference_documents import read_documents
from tests.support.pdfs import pdf

TEXT = "# Rückgabe\n\nReturns are free\nwithin 30 days: €0."


def text_of(data, filename="policy.pdf"):
    [document] = read_documents([(filename, data)]).documents
    return document.text


def refusal(*files):
    with pytest.raises(UnreadableError) as caught:
        read_documents(files)
    return str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_kept_as_written_and_a_guessed_encoding_is_mentioned(encoding):
    read = read_documents([("Returns  v1.2.md", f"{TEXT}\n".replace("\n", "\r\n").encode(encoding))])
    assert [(one.name, one.text) for one in read.documents] == [("Returns v1.2", TEXT)]
    assert bool(read.warnings) == (encoding == "cp1252")


def test_a_pdfs_wrapped_lines_become_paragraphs_and_its_headings_lists_and_rows_stay():
    first = """Returns
You can return any item within 30 days of its delivery, unless it was sold as non-
refundable. We pay the money back to your card as soon as the item is back in
Leeds, and we send you a message.
• Keep the receipt.
• Use the original box.
Standard 3 days $5
Express 1 day $12
Items that were damaged on their way to you are collected free, and their deliv-
1"""
    assert text_of(pdf(first, "ery is refunded.\n2")) == (
        "Returns\n"
        "You can return any item within 30 days of its delivery, unless it was sold as non-refundable. We pay the "
        "money back to your card as soon as the item is back in Leeds, and we send you a message.\n"
        "• Keep the receipt.\n• Use the original box.\n\n"
        "Standard 3 days $5\nExpress 1 day $12\n"
        "Items that were damaged on their way to you are collected free, and their delivery is refunded."
    )


def test_a_pdf_is_told_by_its_content_and_may_be_restricted():
    assert text_of(pdf("Open daily.", password=""), "hours.txt") == "Open daily."


def test_pages_without_text_are_mentioned():
    [warning] = read_documents([("mixed.pdf", pdf("Open daily.", "", ""))]).warnings
    assert str(warning).startswith("mixed.pdf: No text was found on 2 of its 3 pages.")


@pytest.mark.parametrize(
    ("filename", "data", "cause"),
    [
        ("scan.pdf", pdf("", ""), "may be a scan"),
        ("locked.pdf", pdf("Secret", password="key"), "encrypted"),
        ("cut.pdf", pdf("Open daily.")[:300], "damaged"),
        ("page.pdf", b"<html>Not found</html>", "PDF in name only"),
        ("nothing.pdf", b"", "empty"),
        ("blank.txt", b"\xef\xbb\xbf \r\n", "empty"),
        ("letter.docx", b"PK\x03\x04\x14\x00\x06\x00", "not plain text"),
        ("noise.txt", bytes(range(1, 120)), "not plain text"),
        ("letter.txt", rb"{\rtf1\ansi Hello}", "not plain text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(filename, data, cause):
    message = refusal(("good.txt", b"Fine."), (filename, data))
    assert message.startswith(f"{filename}: ")
    assert cause in message


def test_every_file_at_fault_is_named():
    lines = refusal(("a.txt", b""), ("b.txt", b"One."), ("b.md", b"Two.")).splitlines()
    assert lines == [
        "a.txt: This file is empty.",
        "b.md: Another of these files would be named “b” too. Rename one.",
    ]


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("PDF_PAGES", 1, "has 2 pages, and the limit is 1"),
        ("PDF_SECONDS", 0, "limit of 0 seconds"),
        ("DOCUMENT_CHARACTERS", 5, "limit of 5 characters"),
    ],
)
def test_a_limit_is_named(monkeypatch, limit, value, message):
    monkeypatch.setattr(limits, limit, value)
    assert message in refusal(("long.pdf", pdf("One.", "Two.")))


@pytest.mark.parametrize(
    ("documents", "message"),
    [
        ("[{name: A, text: One}, {name: A, text: Two}]", "document “A” is declared twice"),
        ("[{name: A, text: ' '}]", "line 3, documents: The document “A” has no text"),
        ("[{name: A, txt: One}]", "Did you mean text?"),
        (f"[{{name: A, text: {'x' * 2_000_001}}}]", "the limit is 2,000,000"),
    ],
    ids=["twice", "blank", "mistyped", "long"],
)
def test_an_agent_file_with_faulty_documents_is_refused(documents, message):
    with pytest.raises(UnreadableError, match=message):
        read_agent(f"name: shop\nconnector: {{type: hosted}}\ndocuments: {documents}".encode(), "agent.yaml")
