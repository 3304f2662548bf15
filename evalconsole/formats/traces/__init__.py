"""OpenTelemetry's GenAI spans to conversations, for History."""
