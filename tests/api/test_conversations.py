from apps.conversations.models import StoredConversation
from tests.apps.factories import make_agent
from tests.support.agents.library import echo
from tests.support.servers import webhook_agent

ADDRESS = "pat@example.com"
TALK = {"id": "c1", "history": [{"type": "user", "text": f"I am {ADDRESS}"}, {"type": "message", "text": "Hello."}]}
REDACTING = {"revision": 0, "enabled": True, "rules": {}}


def test_posted_conversations_are_masked_stored_once_and_become_goldens(api, agent):
    path = f"agents/{agent.pk}/conversations/"
    api.put(f"agents/{agent.pk}/redaction/", REDACTING)
    [stored] = api.post(path, {"conversations": [TALK]})["ids"]
    assert api.post(path, {"conversations": [TALK]}) == {"ids": [], "skipped": [0]}
    assert ADDRESS not in str(list(StoredConversation.objects.values()))
    assert api.listed(path, "opening_words", q="hello", source="api") == ["I am [EMAIL_1]"]

    saving = f"conversations/{stored}/golden/"
    assert api.post(saving, {"name": "Hello"}, 400)["fields"][0]["field"] == "replacements.[EMAIL_1]"
    case = api.post(saving, {"name": "Hello", "replacements": {"[EMAIL_1]": "sam@example.org"}})
    assert case["definition"]["turns"][0]["inputs"][0]["text"] == "I am sam@example.org"


def test_one_bad_conversation_stores_none(api, agent):
    bad = {"history": [{"type": "usr", "text": "Hi"}]}
    error = api.post(f"agents/{agent.pk}/conversations/", {"conversations": [TALK, bad]}, 400)
    assert error["fields"][0]["field"] == "conversations.1.history[0].type"
    assert not StoredConversation.objects.exists()


def test_redaction_checks_its_rules_and_masks_what_is_stored(api, agent):
    path = f"agents/{agent.pk}/redaction/"
    api.put(path, REDACTING | {"enabled": False})
    [stored] = api.post(f"agents/{agent.pk}/conversations/", {"conversations": [TALK]})["ids"]
    assert api.put(path, REDACTING | {"rules": {"patterns": ["("]}}, 400)["fields"][0]["field"] == "rules.patterns.0"
    api.put(path, REDACTING | {"revision": 1})
    assert api.post(f"{path}apply/") == {"count": 1}
    assert ADDRESS not in str(api.get(f"conversations/{stored}/"))


def test_a_chat_goes_on_with_its_real_values_and_sends_no_turn_twice(api):
    heard = []
    with webhook_agent(lambda request: heard.append(request) or echo(request)) as server:
        agent = make_agent(server.url)
        api.put(f"agents/{agent.pk}/redaction/", REDACTING)
        first = api.post(f"agents/{agent.pk}/chats/", {"input": {"text": ADDRESS}})
        path = f"conversations/{first['conversation_id']}/turns/"
        following = {"input": {"text": "Thanks"}, "turn_count": 1, "masks": first["masks"]}
        assert api.post(path, following)["turn"]["steps"][0]["text"] == "Thanks"
        api.post(path, following, 422)
    assert first["turn"]["steps"][0]["text"] == "[EMAIL_1]"
    assert (len(heard), heard[1]["history"][0]["text"]) == (2, ADDRESS)


def test_a_chat_can_begin_at_a_results_turn_or_after_a_posted_conversation(api, run):
    result = max(run.results.all(), key=lambda one: one.turns.count())
    opened = api.post(f"results/{result.pk}/turns/2/chat/")
    sending = {"input": opened["inputs"][0], "turn_count": opened["turn_count"]}
    answered = api.post(f"conversations/{opened['conversation_id']}/turns/", sending)
    assert answered["turn"]["steps"][-1]["text"] == result.conversation.turns[1].reply
    assert "did not reach turn 9" in api.post(f"results/{result.pk}/turns/9/chat/", status=422)["message"]

    [posted] = api.post(f"agents/{run.agent_id}/conversations/", {"conversations": [TALK]})["ids"]
    copy = api.post(f"conversations/{posted}/chat/")
    assert (copy["conversation_id"] != posted, copy["turn_count"]) == (True, 1)
