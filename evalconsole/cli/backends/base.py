from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from time import sleep
from typing import Any

from evalconsole.cli.base import Refusal

Progress = Callable[[str, int, int], None]  # what is being done, how much of it is, and of how much

POLL_SECONDS = 0.5


class Backend:
    """Paths are those below `/api/v1/`. Whatever goes wrong is raised as a `Refusal`."""

    url = ""  # of the console's pages, if known

    def get(self, path: str, **query: Any) -> Any:
        raise NotImplementedError

    def post(self, path: str, **body: Any) -> Any:
        raise NotImplementedError

    def upload(self, path: str, field: str, sources: Sequence[str], progress: Progress, **body: Any) -> Any:
        raise NotImplementedError

    def download(self, path: str, target: Path) -> None:
        raise NotImplementedError

    def poll(self, path: str, **query: Any) -> Any:
        """Like `get`, but it outlasts a restart."""
        raise NotImplementedError

    def wait(self, run_id: int | None = None) -> None:
        """Between two polls."""
        sleep(POLL_SECONDS)

    def working_on_run(self, run_id: int) -> AbstractContextManager[None]:
        """For where no worker may be running, as the next three are."""
        return nullcontext()

    def working_on_job(self, job_id: int) -> AbstractContextManager[None]:
        return nullcontext()

    def working_on_scoring(self, agent_id: int) -> AbstractContextManager[None]:
        return nullcontext()

    def do_jobs_of_run(self, run_id: int) -> None:
        pass

    def agent_path(self, name: str) -> str:
        from evalconsole.engine.common.wording import listed

        if found := self.get("agents/", name=name)["items"]:
            return f"agents/{found[0]['id']}/"
        names = [agent["name"] for agent in self.get("agents/", page_size=500)["items"]]
        known = f"The agents are {listed(names)}." if names else "Create one with “evalconsole agent import FILE”."
        raise Refusal(f"There is no agent named “{name}”. {known}")
