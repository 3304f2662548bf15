"""Test cases as Evaluations."""
