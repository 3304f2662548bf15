"""Dialogflow CX's files."""
