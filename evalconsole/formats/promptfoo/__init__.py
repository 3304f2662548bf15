"""promptfoo's tests."""
