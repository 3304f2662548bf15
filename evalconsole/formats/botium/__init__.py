"""Botium's convos."""
