from evalconsole.engine.judges.builtin.runtime.options import Options

SMALL_MODELS = Options(local_model=False)  # only tests marked `local_model` may download that
