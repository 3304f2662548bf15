"""The editor's page, and the one address to which it posts its state to be checked, converted or saved."""

from dataclasses import asdict
from typing import Any, Literal

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from pydantic import Base64Bytes, BaseModel, ValidationError

from apps.accounts.views.sign_in import user_of
from apps.agents.model_connections.roles import is_built_in
from apps.agents.models import DRAFT, Agent
from apps.agents.services import variable_declare
from apps.cases.editing.catalogue import EDITORS, declarations, known_of
from apps.cases.editing.drafts import Draft, draft_of
from apps.cases.editing.editor import Edited, Editor
from apps.cases.editing.remarks import Remark
from apps.cases.editing.starters import golden_for
from apps.cases.models import CaseType, TestCase
from apps.cases.services import case_save, cases_create, settings_of
from apps.core.errors import RefusedError, StaleError
from evalconsole.engine.common import limits
from evalconsole.engine.schema.agents import Variable
from evalconsole.engine.schema.cases import Case
from evalconsole.formats.data_table import read_data_table, table_as_text
from evalconsole.formats.parsing.comments import texts_cut_short
from evalconsole.formats.problems import UnreadableError


class Upload(BaseModel):
    name: str
    data: Base64Bytes


class Posted(BaseModel):
    action: Literal["check", "switch", "save", "table"]
    content: Draft | str  # the form's draft, or the YAML
    base: Draft | None = None  # with the YAML: the form's last draft
    declare: Variable | None = None  # on the agent, first
    upload: Upload | None = None  # a data table, to be turned into text
    case: int | None = None
    revision: int = 0


def new_page(request: HttpRequest, agent: Agent, case_type: str) -> HttpResponse:
    return _page(request, agent, case_type, None)


def edit_page(request: HttpRequest, agent: Agent, case_id: int) -> HttpResponse:
    case = get_object_or_404(agent.cases, pk=case_id)
    return _page(request, case.agent, case.type, case)


def _editor(case_type: str) -> Editor[Any]:
    if case_type not in EDITORS:
        raise Http404
    return EDITORS[case_type]


def _page(request: HttpRequest, agent: Agent, case_type: str, case: TestCase | None) -> HttpResponse:
    editor, known = _editor(case_type), known_of(agent)
    begun = golden_for(request.GET, agent.draft) if case_type == CaseType.GOLDEN else None
    setup = {
        "url": reverse("case-editor", args=[agent.pk, case_type]),
        "case": case and case.pk,
        "revision": case.revision if case else 0,
        "draft": draft_of(case.definition if case else begun or editor.blank()),
        "declared": declarations(agent.draft),
        "expectations": [one.model_dump() for one in known.expectations],
        "expectationsUrl": reverse("expectations", args=[agent.pk]),
        "environments": [DRAFT, *agent.environments.values_list("name", flat=True)],
        "mostTurns": limits.TURNS_PER_CASE,
    }
    built_in = known.built_in_judge or is_built_in(settings_of(agent).values.models.simulated_user)
    context = {"agent": agent, "case": case, "case_type": case_type, "editor": editor, "setup": setup}
    return render(request, "cases/editor.html", context | {"no_model": built_in and not settings.LOCAL_MODEL})


@require_POST
def editor_state(request: HttpRequest, agent: Agent, case_type: str) -> HttpResponse:
    editor = _editor(case_type)
    # Read as a stream: with images, a case is larger than Django lets a form be.
    body = request.read(limits.UPLOAD_BYTES + 1)
    if len(body) > limits.UPLOAD_BYTES:
        limit = limits.UPLOAD_BYTES // limits.MEGABYTE
        return _answer([Remark(f"This test case is larger than the limit of {limit} MB. Use smaller images.")])
    try:
        posted = Posted.model_validate_json(body)
        if posted.upload:
            return _table_of(posted.upload)
        if posted.declare:
            variable_declare(agent=agent, variable=posted.declare)
        case = agent.cases.filter(pk=posted.case or 0, type=case_type).first()
        edited = _read(posted, editor, agent, case.definition if case else None)
    except (ValidationError, LookupError, TypeError, ValueError):
        return _answer([Remark("The console could not read what the editor sent. Undo your last change.")], status=400)
    if posted.action == "switch" and edited.case and editor.yaml:
        other = draft_of(edited.case) if isinstance(posted.content, str) else editor.yaml.write(edited.case)
        return _answer([], content=other)
    remarks = edited.remarks
    if edited.case and agent.cases.filter(name=edited.case.name).exclude(pk=posted.case or 0).exists():
        line = 1 if isinstance(posted.content, str) else None
        taken = Remark(f"There is a test case named “{edited.case.name}” already.", ("name",), line=line)
        return _answer([taken, *remarks])
    if posted.action == "save" and edited.finished:
        outcome = _save(request, agent, case, edited.finished, posted)
        for remark in _cut_short(posted)[:3] if "saved" in outcome else []:  # the comment is gone from the next page
            messages.warning(request, remark.message)
        return _answer(remarks, **outcome)
    return _answer(remarks)


def _table_of(upload: Upload) -> HttpResponse:
    try:
        return _answer([], table=table_as_text(read_data_table(upload.data, upload.name)))
    except UnreadableError as error:
        return _answer([], refusal=str(error))


def _read(posted: Posted, editor: Editor[Any], agent: Agent, stored: Case | None) -> Edited[Any]:
    known = known_of(agent)
    if not isinstance(posted.content, str):
        return editor.read_draft(posted.content, known, stored)
    if editor.yaml is None:
        raise ValueError("This editor has no YAML tab.")
    base = editor.read_draft(posted.base, known).case if posted.base else stored
    edited = editor.yaml.read(posted.content, editor, known, stored, base)
    return Edited(edited.case, sorted([*_cut_short(posted), *edited.remarks], key=lambda remark: remark.line or 0))


def _cut_short(posted: Posted) -> list[Remark]:
    found = texts_cut_short(posted.content, every=True) if isinstance(posted.content, str) else ()
    return [Remark(problem.message, level="warning", line=problem.line) for problem in found]


def _save(
    request: HttpRequest, agent: Agent, case: TestCase | None, definition: Case, posted: Posted
) -> dict[str, Any]:
    if posted.case and not case:
        refusal = "Someone deleted this test case while you were editing it. Save again to keep yours as a new one."
        return {"refusal": refusal, "next": {"case": None}}
    user = user_of(request)
    try:
        if case:
            case_save(case=case, definition=definition, revision=posted.revision, user=user, origin="Edited")
        else:
            [case] = cases_create(agent=agent, definitions=[definition], user=user, origin="Written in the editor")
    except StaleError as stale:
        refusal = f"{stale} Your input is kept below. Save again to replace theirs, which stays among the revisions."
        return {"refusal": refusal, "next": {"revision": stale.revision}}
    except RefusedError as refused:
        return {"refusal": str(refused)}
    unchanged = posted.case and case.revision == posted.revision
    messages.success(request, "Nothing was changed." if unchanged else f"Saved as revision {case.revision}.")
    return {"saved": case.get_absolute_url()}


def _answer(remarks: list[Remark], status: int = 200, **more: Any) -> HttpResponse:
    return JsonResponse({"remarks": [asdict(remark) for remark in remarks], **more}, status=status)
