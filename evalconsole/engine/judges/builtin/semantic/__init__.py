"""Whether a reply says what was expected."""
