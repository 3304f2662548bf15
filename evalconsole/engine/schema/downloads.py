"""How far the built-in judge is with fetching a set of models."""

from evalconsole.engine.common.base import Model

_GB, _MB = 10**9, 10**6


class Download(Model):
    """In bytes. While `done` is one short of `total`, all is fetched and the model is being prepared."""

    done: int
    total: int

    @property
    def is_preparing(self) -> bool:
        return self.done == self.total - 1

    @property
    def description(self) -> str:
        unit, size, digits = ("GB", _GB, 1) if self.total >= _GB else ("MB", _MB, 0)
        done, total = (f"{count / size:.{digits}f}" for count in (self.done, self.total))
        if self.is_preparing:
            return f"Preparing the built-in judge ({total} {unit} downloaded)"
        return f"Downloading for the built-in judge: {done} of {total} {unit}"
