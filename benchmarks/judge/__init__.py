"""Measures a judge on labelled replies, and fits the built-in one."""
