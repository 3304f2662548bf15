"""Starts the real command in a process of its own, forked from one that has imported the libraries already.

That spares each of hundreds of commands two seconds. `test_start_up`, `test_wheel` and `test_deployment` start cold.
"""

import multiprocessing
import os
import signal
import subprocess
import sys

# Only modules that read no setting as they are imported.
_IMPORTED = """
    aiohttp celery.app.base celery.worker click cryptography.fernet django.contrib.admin django.core.management
    django.db.migrations.executor django.urls httpx2 jinja2 jsonschema numpy openpyxl prometheus_client psycopg
    requests rich.progress uvicorn yaml evalconsole.cli evalconsole.engine.checks evalconsole.engine.connectors
    evalconsole.engine.connectors.hosted evalconsole.engine.llm evalconsole.engine.analysis.issues.advice
    evalconsole.engine.schema.reports.records evalconsole.engine.redaction evalconsole.formats.importing
"""
_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload([__name__, *_IMPORTED.split()])


class WarmProcess:
    """The part of `subprocess.Popen` that tests use. `stdout` and `stderr` are files that have a name."""

    def __init__(self, args, *, stdout, stderr, env, cwd):
        self.args = args
        self._process = _forks.Process(target=_run, args=(args, stdout.name, stderr.name, env, cwd))
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self._process.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _run(args, stdout, stderr, environment, folder):
    from evalconsole.cli import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for stream, path in ((sys.stdout, stdout), (sys.stderr, stderr)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), stream.fileno())
    sys.argv = args
    main(prog_name="evalconsole")
