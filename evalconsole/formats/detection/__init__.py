"""Telling a format by its content."""
