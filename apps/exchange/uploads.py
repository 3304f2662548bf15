"""The steps of an import from the browser: upload, choose columns, settle conflicts, import."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from functools import partial

from django.core.files.uploadedfile import UploadedFile
from django.db.models import F
from django.utils import timezone

from apps.accounts.audit import acting
from apps.accounts.models import User
from apps.accounts.origins import Channel, Origin
from apps.agents.models import Agent
from apps.cases.models import IMPORTED
from apps.cases.services import cases_lock
from apps.core.database import storable, writing
from apps.core.errors import RefusedError
from apps.core.jobs import KEPT_FOR, job_finish, job_progress, job_start, job_started
from apps.core.models import Job
from apps.exchange.files import title_of, upload_problems
from apps.exchange.importing import cases_import
from apps.exchange.models import Mappings, OnConflict, Upload
from apps.exchange.staging import reading_of, upload_read, upload_refresh
from evalconsole.engine.common.wording import counted, listed
from evalconsole.formats.problems import Problem, UnreadableError

QUICK_BYTES = 500_000  # up to this many, unpacked, are read and imported within the request
MOST_NOTES = 5
GONE = "This upload has been imported already, or has expired."


def upload_create(*, agent: Agent, files: "Sequence[UploadedFile[bytes]]", address: str, user: User) -> Upload:
    """Raises `UnreadableError` for files that are too large, without reading them."""
    names = [storable(str(file.name)) for file in files]
    if not files and not address:
        raise UnreadableError(Problem("Choose a file first."))
    if problems := upload_problems(files):
        raise UnreadableError(*problems)
    address = storable(address)
    with writing():
        Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
        title = title_of([*names, address] if address else names)
        upload = Upload.objects.create(agent=agent, created_by=user, title=title, address=address)
        size = 0
        for name, file in zip(names, files, strict=True):
            size += _unpacked_size(data := file.read())
            upload.files.create(name=name, data=data)
        upload.is_large = bool(address) or size > QUICK_BYTES
        upload.save(update_fields=["is_large"])
    return upload


def _unpacked_size(data: bytes) -> int:
    if len(data) > QUICK_BYTES:
        return len(data)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return len(data)


def upload_read_start(*, upload: Upload, mappings: Mappings | None = None, choose_again: bool = False) -> None:
    """Afterwards `upload.findings` is set, unless a worker is to read it."""
    with writing(lock=f"upload {upload.pk}"):
        if not Upload.objects.filter(pk=upload.pk).exists():
            raise RefusedError(GONE)
        upload.refresh_from_db()
        upload.mappings |= mappings or {}
        upload.readings += 1
        upload.findings = None
        upload.save(update_fields=["mappings", "readings", "findings"])
        if upload.is_large:
            job_start(
                read_job,
                {"upload": upload.pk, "reading": upload.readings, "choose_again": choose_again},
                title=f"Read {upload}",
                return_to=upload.get_absolute_url(),
                user_id=upload.created_by_id,
                quick=False,
            )
    if not upload.is_large:
        upload_read(upload=upload, choose_again=choose_again)


def read_job(job: Job) -> None:
    unread = Upload.objects.filter(pk=job.arguments["upload"], readings=job.arguments["reading"], findings=None)
    if upload := unread.first():
        upload_read(upload=upload, choose_again=job.arguments["choose_again"], progress=partial(job_progress, job))
    job_finish(job, message="")


def job_of(upload_id: int) -> Job | None:
    """The job that is reading it, or that is importing or has imported it."""
    reading = job_started(read_job, upload=upload_id)
    return job_started(import_job, upload=upload_id) or (reading if reading and reading.unfinished else None)


def upload_choose(
    *,
    upload: Upload,
    on_conflict: str | None = None,
    declare_missing: bool | None = None,
    choices: Mapping[int, str] = {},
) -> None:
    """`choices` are by the ids of its cases; an empty one follows `on_conflict` again."""
    given = {"on_conflict": on_conflict, "declare_missing": declare_missing}
    with writing():
        Upload.objects.filter(pk=upload.pk).update(**{key: value for key, value in given.items() if value is not None})
        for row_id, choice in choices.items():
            upload.cases.filter(pk=row_id).update(on_conflict=choice)


def upload_discard(*, upload: Upload) -> None:
    with writing():
        upload.delete()


def upload_import(*, upload: Upload, only_valid: bool) -> Job:
    """Asked again, it returns the first job."""
    if upload.findings is None or upload.findings.tables:
        raise RefusedError("This upload is not ready to be imported. Reload its page.")
    if upload.findings.errors and not only_valid:
        raise RefusedError("This upload has problems. Mend them, or choose to import only what is valid.")
    if not job_started(import_job, upload=upload.pk):
        _refuse_unseen_edits(upload)
    return job_start(
        import_job,
        {"upload": upload.pk},
        title=f"Import {upload}",
        return_to=upload.agent.get_absolute_url(),
        user_id=upload.created_by_id,
        quick=not upload.is_large,
        once=True,
    )


def _refuse_unseen_edits(upload: Upload) -> None:
    if names := upload_refresh(upload=upload):
        raise RefusedError(f"Someone has edited {listed(names)} since this preview. Compare, then choose again.")
    following = ["", OnConflict.UPDATE] if upload.on_conflict == OnConflict.UPDATE else [OnConflict.UPDATE]
    if names := list(
        upload.cases.filter(is_edited_here=True, on_conflict__in=following).values_list("name", flat=True)
    ):
        raise RefusedError(f"Choose what happens to {listed(names)}: made or edited here, and different in the file.")


def import_job(job: Job) -> None:
    uploads = Upload.objects.filter(pk=job.arguments["upload"])
    upload = uploads.first()
    if upload is None or upload.findings is None:
        raise RefusedError(GONE)
    reading = reading_of(upload)
    previewed = upload.cases.exclude(existing=None).values_list("name", "on_conflict")
    choices = {name: OnConflict(choice or upload.on_conflict) for name, choice in previewed}
    with acting(upload.created_by, Origin(Channel.PAGE), unless_known=True), writing(cases_lock(upload.agent_id)):
        if upload.cases.filter(existing__revision__gt=F("existing_revision")).exists():
            raise RefusedError("Someone has just edited one of these test cases. Open the preview again.")
        if not uploads.filter(readings=upload.readings).delete()[0]:
            raise RefusedError(GONE)
        outcome = cases_import(
            agent=upload.agent,
            reading=reading,
            on_conflict=OnConflict.UPDATE,  # for conflicts that arose after the preview, which nobody has seen
            choices=choices,
            declare_missing=upload.declare_missing,
            user=upload.created_by,
            origin=f"{IMPORTED}{upload}",
            progress=partial(job_progress, job),
        )
        notes = outcome.warnings[:MOST_NOTES]
        if further := outcome.warnings[MOST_NOTES:]:
            notes.append(" ".join(further[:40]) + (" …" if further[40:] else ""))
        if count := upload.findings.error_count:
            notes.insert(0, f"What had errors was left out ({counted(count, 'problem')}).")
        job_finish(job, message=str(outcome), notes=notes)
