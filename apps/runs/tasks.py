from apps.runs.services.runs import WORK_TASK
from apps.runs.worker import loop
from evalconsole.celery import app


@app.task(name=WORK_TASK)
def work() -> None:
    loop.work_off()
