"""Logs of conversations, for History."""
