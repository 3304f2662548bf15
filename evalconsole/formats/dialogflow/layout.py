"""The columns of Dialogflow CX's test-case CSV."""

from evalconsole.formats.parsing.tables.table import Layout

NAME, LANGUAGE, TAGS, NOTE = "DisplayName", "LanguageCode", "Tags", "Note"
START = "TestCaseConfigV2.StartResource"
TEXT = "UserInput.Input.Text"
INJECTED = "UserInput.InjectedParameters"
RECORDED_REPLY = "AgentOutput.QueryResult.ResponseMessages.Text"
RECORDED_PARAMETERS = "AgentOutput.QueryResult.Parameters"
FLOW = "OrderedExpectations.ExpectedFlow"
INTENT = "OrderedExpectations.ExpectedIntent"
REPLY = "OrderedExpectations.ExpectedAgentReply"
PARAMETERS = "OrderedExpectations.ExpectedOutputParameter"
AUDIO = "AudioTurnMetadata"  # also its key in a turn's metadata

CASE_COLUMNS = (LANGUAGE, TAGS, NOTE, START)
TURN_COLUMNS = (TEXT, INJECTED, RECORDED_REPLY, RECORDED_PARAMETERS, FLOW, INTENT, REPLY, PARAMETERS, AUDIO)
LAYOUT = Layout(
    required=(NAME, LANGUAGE),
    optional=(TAGS, NOTE, START, *TURN_COLUMNS),
    aliases={"Notes": NOTE, "Hinweise": NOTE, f"{PARAMETERS}s": PARAMETERS},
)
