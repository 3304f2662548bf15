"""The judge that asks a connected language model."""
