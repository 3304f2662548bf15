"""Synthesis and recognition."""
