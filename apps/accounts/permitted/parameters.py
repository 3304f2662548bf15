"""What each parameter in the path of a route or an API operation stands for."""

# The id of a row that belongs to an agent, by the row's model. Only those with access to that agent get past it.
OWNED: dict[str, str] = {
    "agent_id": "agents.Agent",
    "environment_id": "agents.Environment",
    "version_id": "agents.Version",
    "chat_id": "conversations.StoredConversation",
    "conversation_id": "conversations.StoredConversation",
    "case_id": "cases.TestCase",
    "change_id": "cases.BulkChange",
    "expectation_id": "cases.SharedExpectation",
    "persona_id": "cases.OwnPersona",
    "run_id": "runs.Run",
    "rerun_id": "runs.Run",
    "result_id": "runs.Result",
    "before_id": "runs.Result",
    "after_id": "runs.Result",
    "job_id": "core.Job",
    "upload_id": "exchange.Upload",
    "row_id": "exchange.UploadedCase",
    "climb_id": "insights.Improvement",
    "improvement_id": "insights.Improvement",
    "notice_id": "automation.Notice",
    "schedule_id": "automation.Schedule",
}

UNOWNED = {
    # rows of the console as a whole
    *("invitation_id", "model_id", "person_id", "team_id", "token_id"),
    # a part of what an id before it names
    *("case_type", "name", "number", "part", "revision"),
    # no row at all
    *("provider_id", "rest", "token", "uidb64"),
}
