"""Changing many test cases at once."""
