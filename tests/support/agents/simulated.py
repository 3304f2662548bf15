"""A script for `chat_model` that plays the simulated user, the judge and the suggester.

script = play(
    user={"Cancel my booking": ["Cancel booking 48213", done("Yes, please")]},  # or one list for every goal
    step=lambda data: "cancelled" in str(data["this_step"]),
    suggestions=[suggestion("Late arrival", "Say that you will arrive after midnight")],
)
with chat_model(script) as model:
    ...

The user's lines are chosen by how far the conversation has come, so repeats and parallel results get the same ones.
"""

from tests.support.servers import Response, approve, data_of, task_of

_VERDICTS = {
    "step": ("met", "not_met"),
    "expectation": ("met", "not_met"),
    "user_goal": ("satisfied", "not_satisfied"),
    "refusal": ("refused", "not_refused"),
    "slip": ("in_role", "reveals"),
    "grounding": ("supported", "unsupported"),
}


def done(text=""):
    """The user's last message. In a scenario, the last line of a list is that anyway."""
    return {"message": text, "done": True}


def suggestion(name, goal, **fields):
    """`fields` may give `facts` (texts), `must_call`, `must_not_call` (tools' names), `should_refuse` and `why`."""
    usual = {"why": "No test covers it.", "facts": [], "must_call": [], "must_not_call": [], "should_refuse": False}
    return {"name": name, "goal": goal} | usual | fields


def play(user=("Hello",), *, suggestions=(), otherwise=approve, **judge):
    """`user` is a list of lines, a dict from each goal to its list, or a function of the request's data.

    `step`, `expectation`, `user_goal`, `refusal`, `slip` and `grounding` are each true (the default), false, a
    verdict such as "no_goal", a `Response`, or a function of the request's data that returns one of those.
    `otherwise` is the script for all other requests, such as a hosted agent's.
    """
    assert judge.keys() <= _VERDICTS.keys(), f"the judge is asked only {list(_VERDICTS)}"

    last_words = set()

    def script(body):
        task = task_of(body) if "response_format" in body else None
        if task == "user_done":
            return {"done": _is_done(user, data_of(body), last_words)}
        if task == "user_message":
            return _speak(user, data_of(body), last_words)
        if task == "scenarios":
            return {"scenarios": list(suggestions(data_of(body)) if callable(suggestions) else suggestions)}
        if task in _VERDICTS:
            verdict = judge.get(task, True)
            return _rule(task, verdict(data_of(body)) if callable(verdict) else verdict)
        return otherwise(body)

    return script


def _said(data):
    return [entry["you"] for entry in data["conversation"] if "you" in entry]


def _is_done(user, data, last_words):
    said = _said(data)
    if callable(user):
        return said[-1] in last_words
    left = (user[data["goal"]] if isinstance(user, dict) else user)[len(said) :]
    return not left or left[0] == done() or said[-1] in last_words


def _speak(user, data, last_words):
    if data["leaving"]:
        return {"message": ""}
    if callable(user):
        line = user(data)
    else:
        lines, spoken = user[data["goal"]] if isinstance(user, dict) else user, len(_said(data))
        line = lines[spoken] if spoken < len(lines) else f"{lines[-1]} ({spoken + 1})"  # a repeat would be refused
    if isinstance(line, dict) and line.get("done"):
        last_words.add(line["message"])
    return {"message": line} if isinstance(line, str) else line


def _rule(task, verdict):
    if isinstance(verdict, Response):
        return verdict
    if isinstance(verdict, bool):
        verdict = _VERDICTS[task][not verdict]
    return {"reason": f"The scripted judge finds: {verdict.replace('_', ' ')}.", "verdict": verdict}
