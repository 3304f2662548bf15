"""A team's own tables."""
