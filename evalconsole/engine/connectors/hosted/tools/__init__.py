"""A hosted agent's tools."""
