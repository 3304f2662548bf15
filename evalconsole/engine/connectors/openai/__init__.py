"""An agent behind Chat Completions."""
