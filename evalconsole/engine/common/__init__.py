"""What every other part of the engine may use."""
