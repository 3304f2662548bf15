"""An agent with a JSON API of its own, which names its conversations and refuses any other name."""

from tests.support.servers import JsonServer, Response

MARKUP = "<img src=x onerror=alert(1)>"


def helpdesk():
    turns = {}

    def answer(request):
        thread = request.json.get("thread") or f"t{len(turns)}"
        if "thread" in request.json and thread not in turns:
            return Response({"error": "No such thread"}, 404)
        if request.json["message"] == "Break":
            return Response({"error": "Broken"}, 500)
        turns[thread] = turns.get(thread, 0) + 1
        bubbles = [{"text": f"Turn {turns[thread]} {MARKUP}"}]
        reply = {"thread": thread, "output": {"bubbles": bubbles}, "actions": [], "route-to": None}
        if "Refund" in request.json["message"]:
            action = {"function": {"name": "find_order", "arguments": '{"id": 7}'}, "got": {"paid": True}}
            reply |= {"actions": [action], "context": {"last_order": 7}, "route-to": "billing"}
        return reply | {"seen_key": request.headers["X-Key"]}

    return JsonServer(answer, "/chat")
