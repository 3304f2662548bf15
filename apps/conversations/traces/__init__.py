"""Conversations that a running agent reports as OpenTelemetry spans."""
