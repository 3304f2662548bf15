"""Accepting a result as its golden."""
