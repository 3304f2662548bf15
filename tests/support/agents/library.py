"""A small library agent and its goldens: two pass, and one fails on a wrong argument in its second turn."""

from tests.support.servers import call, say

GOLDENS = """\
display_name,turn_index,action_type,tags,response_agent,text_content,tool_name,tool_call_args_json
Opening hours,,,smoke,,,,
,1,INPUT_TEXT,,,When do you open?,,
,1,EXPECTATION_TEXT,,desk,We open at 9 am.,,
Renew a book,,,smoke;loans,,,,
,1,INPUT_TEXT,,,Renew my cookbook.,,
,1,EXPECTATION_TOOL_CALL,,,,renew,"{""title"": ""cookbook""}"
,1,EXPECTATION_TEXT,,desk,It is renewed.,,
Reserve a book,,,loans,,,,
,1,INPUT_TEXT,,,When do you open?,,
,1,EXPECTATION_TEXT,,desk,We open at 9 am.,,
,2,INPUT_TEXT,,,Reserve two copies of the songbook.,,
,2,EXPECTATION_TOOL_CALL,,,,reserve,"{""title"": ""songbook"", ""copies"": 2}"
,2,EXPECTATION_TEXT,,desk,They are reserved.,,
"""


def librarian(request):
    return {
        "When do you open?": [say("We open at 9 am.")],
        "Renew my cookbook.": [*call("renew", {"title": "cookbook"}, {"renewed": True}), say("It is renewed.")],
        "Reserve two copies of the songbook.": [
            *call("reserve", {"title": "songbook", "copies": "2"}, {"reserved": True}),
            say("They are reserved."),
        ],
    }[request["input"]["text"]]


def echo_goldens(count):
    """Goldens that `echo` passes without any judge."""
    rows = (f"Case {n},,,\n,1,INPUT_TEXT,Say {n}\n,1,EXPECTATION_TEXT,Say {n}\n" for n in range(count))
    return "display_name,turn_index,action_type,text_content\n" + "".join(rows)


def echo(request):
    return request["input"]["text"]
