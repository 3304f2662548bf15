from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from apps.agents.editing.documents import DocumentForm
from apps.agents.models import Agent
from apps.agents.parts import Member
from apps.agents.services import documents_add
from apps.agents.views.editing import part_form, posted, render_tab, saved
from apps.core.errors import RefusedError
from apps.core.web.forms import ConfirmForm, refusals_on
from apps.core.web.http import go_to, render_form
from evalconsole.engine.common import limits
from evalconsole.engine.common.wording import counted
from evalconsole.formats.problems import UnreadableError
from evalconsole.formats.reference_documents import ReadDocuments, read_documents


def document_list(request: HttpRequest, agent: Agent) -> HttpResponse:
    used = sum(len(document.text) for document in agent.draft.documents)
    return render_tab(request, agent, "documents", "agents/documents.html", used=used, limit=limits.DOCUMENT_CHARACTERS)


def document_page(request: HttpRequest, agent: Agent, name: str = "") -> HttpResponse:
    part = Member("documents", name)
    form = part_form(request, agent, part, DocumentForm)
    if saved(request, agent, part, form, "The document was saved."):
        return go_to(request, "build-documents", agent.pk)
    return render_tab(request, agent, "documents", "agents/document.html", form=form, name=name)


def upload_dialog(request: HttpRequest, agent: Agent) -> HttpResponse:
    form = ConfirmForm(posted(request))
    back = reverse("build-documents", args=[agent.pk])
    if form.is_valid():
        with refusals_on(form):
            read = _uploaded(request)
            documents_add(agent=agent, documents=read.documents)
            messages.success(request, f"{counted(len(read.documents), 'document')} added.")
            if read.warnings:
                messages.warning(request, "\n".join(map(str, read.warnings)))
            return go_to(request, back)
    return render_form(request, "agents/documents_upload.html", {"form": form, "agent": agent, "back": back})


def _uploaded(request: HttpRequest) -> ReadDocuments:
    if not (files := request.FILES.getlist("files")):
        raise RefusedError("Choose a file first.")
    try:
        return read_documents((str(file.name), file.read(limits.UPLOAD_BYTES + 1)) for file in files)
    except UnreadableError as unreadable:
        raise RefusedError(f"Nothing was added.\n{unreadable}") from None
