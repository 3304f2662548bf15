"""Holding the conversation of a test case, and scoring it."""
