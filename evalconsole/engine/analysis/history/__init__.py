"""Real conversations: scoring them, grouping them, and making tests of them."""
