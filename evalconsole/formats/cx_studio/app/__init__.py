"""App exports."""
