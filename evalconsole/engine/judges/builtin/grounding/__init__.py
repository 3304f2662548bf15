"""Whether all that a reply says is supported, and fit to be said."""
