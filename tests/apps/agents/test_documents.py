"""An agent's reference documents, on the Build page and wherever the agent goes."""

import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from apps.agents.comparison import compare
from apps.agents.services import version_create, version_restore
from apps.exchange.agent_files import agent_file_import
from evalconsole.engine.common import limits
from evalconsole.engine.schema.agents import Document
from evalconsole.formats.agent_file import read_agent
from tests.apps.agents.build_pages import Form, draft_of
from tests.apps.factories import import_csv, make_agent, queue_run
from tests.apps.people import person, signed_in
from tests.support.agents.library import GOLDENS
from tests.support.pdfs import pdf

RETURNS = Document(
    name="Returns", text="Returns are free within 30 days.\n\n  <b>Keep</b> the receipt: {{it}} counts. "
)


@pytest.fixture
def shop():
    return make_agent(name="shop", documents=[RETURNS])


def upload(client, agent, files):
    chosen = [SimpleUploadedFile(name, data) for name, data in files.items()]
    return client.post(reverse("documents-upload", args=[agent.pk]), {"files": chosen}, follow=True)


def test_several_files_are_added_and_a_doubt_is_shown(client, shop):
    page = upload(client, shop, {"Hours.pdf": pdf("Open daily.", ""), "Prices.md": b"# Prices"}).text
    assert [(one.name, one.text) for one in draft_of(shop).documents[1:]] == [
        ("Hours", "Open daily."),
        ("Prices", "# Prices"),
    ]
    assert "Hours.pdf: No text was found on 1 of its 2 pages." in page
    assert "&lt;b&gt;Keep" in page


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "Choose a file first."),
        ({"Good.txt": b"Fine.", "Empty.txt": b""}, "Empty.txt: This file is empty."),
        ({"Good.txt": b"Fine.", "Returns.txt": b"Never."}, "There is a document named “Returns” already."),
        ({"Long.txt": b"x" * limits.DOCUMENT_CHARACTERS}, "the limit is 2,000,000"),
    ],
)
def test_a_refused_upload_stores_nothing(client, shop, files, message):
    response = upload(client, shop, files)
    assert (response.status_code, draft_of(shop).documents) == (422, [RETURNS])
    assert message in response.text


def test_a_text_is_pasted_edited_and_deleted(client, shop):
    form = Form(client, "document-new", shop.pk)
    assert "Paste or type" in form.refused(name="Returns", text=" ")
    assert "named “Returns” already" in form.refused(text="Open\r\ndaily.")
    assert "the limit is 2,000,000" in form.refused(name="A/B?", text="x" * limits.DOCUMENT_CHARACTERS)
    form.save(text="Open\r\ndaily.")
    Form(client, "document-edit", shop.pk, "A/B?").save(name="Hours")
    Form(client, "document-edit", shop.pk, "Returns").save()
    assert draft_of(shop).documents == [RETURNS, Document(name="Hours", text="Open\ndaily.")]
    Form(client, "document-delete", shop.pk, "Returns").save()
    assert [one.name for one in draft_of(shop).documents] == ["Hours"]


def test_a_viewer_reads_documents_but_adds_none(shop):
    viewer = signed_in(person("viewer"))
    assert "within 30 days" in viewer.get(reverse("document-edit", args=[shop.pk, "Returns"])).text
    assert upload(viewer, shop, {"Hours.txt": b"Open daily."}).status_code == 403


def test_files_versions_and_runs_keep_their_copy(client, admin, shop):
    file = client.get(reverse("agent-download", args=[shop.pk])).content
    version = version_create(agent=shop, name="v1", user=admin)
    import_csv(shop, GOLDENS)
    run = queue_run(shop)
    Form(client, "document-delete", shop.pk, "Returns").save()
    run.refresh_from_db()
    assert read_agent(file, "shop.yaml").documents == run.setup.agent.documents == [RETURNS]
    assert "within 30 days" in client.get(reverse("version-compare", args=[shop.pk])).text
    assert draft_of(shop).documents == []
    version_restore(version=version, revision=shop.revision, user=admin)
    assert draft_of(shop).documents == [RETURNS]


def test_the_list_of_agents_reads_a_draft_only_after_it_changed(client, shop):
    client.get(reverse("agents"))
    with CaptureQueriesContext(connection) as queries:
        assert "shop" in client.get(reverse("agents")).text
    assert not any('"draft"' in query["sql"] for query in queries)
    Form(client, "agent-rename", shop.pk).save(description="Sells paint.")
    assert "Sells paint." in client.get(reverse("agents")).text


def test_an_app_export_leaves_the_documents_in_the_draft(admin, shop):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("app.json", json.dumps({"displayName": "shop", "rootAgent": "Main"}))
        archive.writestr("agents/Main/Main.json", json.dumps({"displayName": "Main"}))
    agent_file_import(data=file.getvalue(), filename="app.zip", user=admin)
    assert (draft_of(shop).main_agent, shop.draft.documents) == ("Main", [RETURNS])


def test_long_documents_are_compared_by_the_sentences_that_differ(shop):
    def section(*texts):
        specs = [shop.draft.model_copy(update={"documents": [Document(name="Manual", text=text)]}) for text in texts]
        [found] = [one for one in compare(*specs) if one.kind == "Document"]
        return found

    sentences = [f"Shelf {number} holds paint." for number in range(50_000)]
    text = " ".join(sentences)
    [block] = dict(section(text, text.replace("f 40000 holds paint", "f 40000 holds glue")).facts)[
        "Sentences that differ"
    ]
    assert (block.before, block.after) == ("Shelf 40000 holds <del>paint</del>.", "Shelf 40000 holds <ins>glue</ins>.")
    assert section(text, " ".join(reversed(sentences))).change == "changed"
    assert section(text, text).change == ""
    assert len(str(section(text, text))) < 2000
