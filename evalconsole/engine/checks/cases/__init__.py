"""Scoring a whole test case of each kind."""
