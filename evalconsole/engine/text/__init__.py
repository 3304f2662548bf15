"""Text as a reader sees it, and the sentences and values in it."""
