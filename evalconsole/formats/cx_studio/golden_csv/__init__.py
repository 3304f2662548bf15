"""The golden CSV."""
