"""Finding, downloading and sharing the models."""

import asyncio
import json
import os
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import hf_hub_download

from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.judges.base import Grounding
from evalconsole.engine.judges.builtin import BuiltinJudge
from evalconsole.engine.judges.builtin.runtime import models
from evalconsole.engine.judges.builtin.runtime.cache import AnswerCache
from evalconsole.engine.judges.builtin.runtime.encoders import ENGLISH_ENTAILMENT, SIMILARITY
from evalconsole.engine.judges.builtin.runtime.verdicts import remembered
from evalconsole.engine.schema.conversation import Message, Turn
from evalconsole.engine.schema.verdicts import Claim
from tests.support.judge import SMALL_MODELS


def python(code, **environment):
    return subprocess.run([sys.executable, "-c", code], env=os.environ | environment, capture_output=True, text=True)


def test_constructing_a_judge_imports_no_heavy_library():
    code = """
import sys
from evalconsole.engine.judges import Options, judge_for
judge_for(None, None, Options())
print(sorted({"numpy", "onnxruntime", "huggingface_hub", "tokenizers"} & set(sys.modules)))
"""
    assert python(code).stdout == "[]\n"


def test_judges_in_several_loops_and_threads_work_side_by_side(judge):
    def score(hour):
        return asyncio.run(
            BuiltinJudge(SMALL_MODELS).semantic_match("We open at 9 am.", f"Opening time is {hour} am.")
        ).score

    with ThreadPoolExecutor(3) as threads:
        assert [found >= 3 for found in threads.map(score, [8, 9, 10])] == [False, True, False]


def test_cancelling_one_check_leaves_the_others(judge):
    async def checks():
        tasks = [asyncio.create_task(judge.semantic_match("The gate is shut.", "The gate is open.")) for _ in range(6)]
        await asyncio.sleep(0.01)
        tasks[0].cancel()
        tasks[4].cancel()
        return [(await tasks[index]).score for index in (1, 2, 3, 5)]

    assert asyncio.run(checks()) == [0, 0, 0, 0]


def test_another_process_gives_the_same_verdict_from_the_cache_and_loads_no_model(tmp_path):
    code = f"""
import asyncio, pathlib
from evalconsole.engine.judges import BuiltinJudge, Options
from evalconsole.engine.llm.local.session import Session
loaded, load = [], Session.__init__
Session.__init__ = lambda self, source: loaded.append(source) or load(self, source)
judge = BuiltinJudge(Options(cache=pathlib.Path({str(tmp_path / "cache")!r}), local_model=False))
print(asyncio.run(judge.semantic_match("The drawbridge is up.", "The drawbridge is down.")), len(loaded))
"""
    first, second = (python(code).stdout.rsplit(" ", 1) for _ in range(2))
    assert (first[1], second[1], second[0]) == ("2\n", "0\n", first[0])
    assert not any(b"drawbridge" in file.read_bytes() for file in tmp_path.iterdir())


def test_a_verdict_is_kept_for_the_same_input_whatever_the_turn_took():
    cache, judged = AnswerCache(None), []

    def verdict(text, **turn):
        def judge():
            judged.append(text)
            return Grounding(hallucinated=True, reason=text, claims=[Claim(status="unsupported", actual=text)])

        return remembered(cache, Grounding, [[Turn(steps=[Message(text=text)], **turn)]], judge)

    assert verdict("Ça coûte 5 €.", latency=1, session="a") == verdict("Ça coûte 5 €.", latency=2, session="b")
    verdict("Ça coûte 6 €.")
    verdict("Ça coûte 6 €.", variables={"price": 6})
    assert judged == ["Ça coûte 5 €.", "Ça coûte 6 €.", "Ça coûte 6 €."]


def test_a_damaged_cache_only_costs_time(tmp_path):
    (tmp_path / "cache").write_text("This is no database. " * 100)
    cache = AnswerCache(tmp_path / "cache")
    cache.put(("a",), b"1")
    assert (cache.get(("a",)), cache.get(("b",))) == (b"1", None)


def test_a_model_is_loaded_once_let_go_when_idle_and_loaded_again(monkeypatch):
    class Model:
        pass

    monkeypatch.setattr(models, "IDLE_SECONDS", 0.5)
    on_demand, gone = models.OnDemand(Model, threading.Semaphore()), threading.Event()
    with on_demand.use() as first:
        weakref.finalize(first, gone.set)
    with on_demand.use() as second:
        assert second is first
    del first, second
    assert gone.wait(30)
    with on_demand.use() as third:
        assert isinstance(third, Model)


def test_a_failed_load_is_not_repeated_by_each_waiting_check_but_later_it_is(monkeypatch):
    outcomes = iter([FaultError(Party.JUDGE, "No disk."), None])

    def load():
        if error := next(outcomes):
            raise error
        return "model"

    on_demand = models.OnDemand(load, threading.Semaphore())
    for _ in range(2):
        with pytest.raises(FaultError, match="No disk"), on_demand.use():
            pass
    monkeypatch.setattr(models, "RETRY_SECONDS", 0)
    with on_demand.use() as model:
        assert model == "model"


JUDGING = """
import asyncio, json, os, pathlib
from evalconsole.engine.common.faults import FaultError
from evalconsole.engine.judges import BuiltinJudge, Options
progress, folder = [], os.environ.get("FOLDER")
judge = BuiltinJudge(Options(folder and pathlib.Path(folder), local_model=False), lambda *sizes: progress.append(sizes))
try:
    print(json.dumps([progress, asyncio.run(judge.semantic_match("It is shut.", "It is open.")).reason]))
except FaultError as error:
    print(json.dumps([progress, str(error)]))
"""


def test_models_come_from_a_folder_with_no_network(tmp_path):
    def judged():
        environment = {"FOLDER": str(tmp_path), "HF_HOME": str(tmp_path / "empty"), "HF_HUB_OFFLINE": "1"}
        return json.loads(python(JUDGING, **environment).stdout)[1]

    assert "tokenizer.json is missing. Copy it from huggingface.co/" in judged()
    for source in (ENGLISH_ENTAILMENT, SIMILARITY):
        (tmp_path / source.name).mkdir()
        for name in source.sizes:
            (tmp_path / source.name / name).symlink_to(
                hf_hub_download(source.repository, name, revision=source.revision)
            )
    assert judged() == "The reply says “It is open.” instead of “It is shut.”"


class Hub(BaseHTTPRequestHandler):
    """Serves every file as a kilobyte of nonsense, or refuses."""

    def do_HEAD(self):
        if "/resolve/" not in self.path:
            self.send_error(404)
            return
        self.server.requests += 1
        self.send_response(self.server.status)
        self.send_header("X-Repo-Commit", self.path.split("/")[4])
        self.send_header("ETag", f'"{self.path.rpartition(".")[2]}"')
        self.send_header("Content-Length", "1000")
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(b"x" * 1000 * ("/resolve/" in self.path))

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path):
    def prepare():
        address = f"http://127.0.0.1:{server.server_port}"
        done = python(
            JUDGING, HF_ENDPOINT=address, HF_HOME=str(tmp_path), HF_HUB_CACHE=str(tmp_path), HF_HUB_OFFLINE="0"
        )
        assert done.stderr == ""
        return json.loads(done.stdout)

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.status, server.prepare = 0, 200, prepare
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_files_are_downloaded_once_with_progress_and_damage_is_named(hub):
    progress, message = hub.prepare()
    assert 0 < progress[0][0] < progress[0][1]
    assert progress[-1][0] == progress[-1][1]
    assert "is damaged" in message
    requests = hub.requests
    assert hub.prepare()[1] == message
    assert hub.requests == requests


def test_a_refused_download_names_the_cause_and_the_way_out(hub):
    hub.status = 403
    progress, message = hub.prepare()
    assert all(done == total for done, total in progress)  # so that no page waits for it
    assert "could not download" in message
    assert "403" in message
    assert "folder" in message
