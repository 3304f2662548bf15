from apps.accounts.services import first_admin
from apps.conversations.services import conversations_import
from apps.history import worker
from apps.history.configuring import Choices, history_settings_of, history_settings_save
from apps.history.scoring import conversations_score
from evalconsole.formats.logs.reading import read_conversation

GOOD = ("When do you open?", "At nine.", "Thanks", "Goodbye.")
BAD = ("I want a refund for my order", "Sorry, I cannot help with that.", "Forget it")


def record(name, said=GOOD, **fields):
    messages = [{"role": ("user", "assistant")[index % 2], "content": text} for index, text in enumerate(said)]
    return {"id": name, "messages": messages} | fields


def add(agent, *records):
    conversations_import(agent=agent, conversations=map(read_conversation, records), user=first_admin())


def work():
    while worker.has_work():
        worker.work()


def score_all(agent, **options):
    queued = conversations_score(agent=agent, conversations=agent.conversations.all(), **options)
    work()
    return queued


def configure(agent, expectations=(), **choices):
    revision = history_settings_of(agent).revision
    history_settings_save(agent=agent, choices=Choices(**choices), expectations=expectations, revision=revision)


def statuses(agent):
    return dict(agent.conversations.values_list("conversation_id", "status"))
