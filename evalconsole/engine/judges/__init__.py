"""Judges: one interface, a language-model judge and the built-in one."""

from evalconsole.engine.common.faults import Party
from evalconsole.engine.http.outbound import Outbound
from evalconsole.engine.judges.base import BUILT_IN, Judge
from evalconsole.engine.judges.builtin import BuiltinJudge
from evalconsole.engine.judges.builtin.runtime.options import Options as Options
from evalconsole.engine.judges.builtin.runtime.shared import SharedWriter
from evalconsole.engine.judges.builtin.steps.wording import builtin_cannot_judge as builtin_cannot_judge
from evalconsole.engine.judges.builtin.steps.wording import is_about_the_conversation as is_about_the_conversation
from evalconsole.engine.judges.language_model.judge import LanguageModelJudge as LanguageModelJudge
from evalconsole.engine.llm import chat_model_for
from evalconsole.engine.llm.local import Writer
from evalconsole.engine.llm.local.files import OnDownload
from evalconsole.engine.schema.run_setup import ModelConfig


def judge_for(
    model: ModelConfig | None, http: Outbound, options: Options, on_download: OnDownload | None = None
) -> Judge:
    """`options` and `on_download` concern the built-in judge."""
    if model is None:
        return BuiltinJudge(options, on_download)
    return LanguageModelJudge(chat_model_for(model, http, Party.JUDGE))


def local_writer(options: Options, on_download: OnDownload | None = None) -> Writer | None:
    return SharedWriter(options, on_download) if options.local_model else None


def judge_name(model: ModelConfig | None) -> str:
    return BUILT_IN if model is None else model.model
