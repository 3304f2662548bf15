import errno

DISK_FULL = (
    "The console cannot write its data: the disk is full, or failing. Free some space. Nothing stored is lost, "
    "and an unfinished run can be resumed."
)


def is_disk_full(error: BaseException) -> bool:
    cause = error.__cause__
    return (
        getattr(error, "errno", None) in {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
        or getattr(cause, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR"))
        or getattr(cause, "sqlstate", None) == "53100"
    )


class RefusedError(Exception):
    """A request that cannot be honoured. The message tells a person why, and what to do; nothing was stored."""


class ForbiddenError(RefusedError):
    """This person may not do that."""


class StaleError(RefusedError):
    """Someone else changed the record after the caller read it."""

    def __init__(self, message: str, revision: int) -> None:
        super().__init__(message)
        self.revision = revision  # the record's present one
