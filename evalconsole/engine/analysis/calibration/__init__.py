"""Proposes how far a golden may be loosened, from several trials of an agent that is trusted."""
