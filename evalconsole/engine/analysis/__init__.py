"""What is worked out from test cases and results."""
