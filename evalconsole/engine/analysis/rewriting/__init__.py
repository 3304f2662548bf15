"""One change, made to many test cases."""
