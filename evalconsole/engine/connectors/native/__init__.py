"""The console's own webhook contract."""
