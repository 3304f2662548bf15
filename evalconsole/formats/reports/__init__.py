"""Runs for people and CI servers to read."""
