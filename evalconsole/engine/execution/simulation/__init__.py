"""Conversations that a simulated user holds: scenarios and simulations."""
