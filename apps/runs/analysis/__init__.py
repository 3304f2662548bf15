"""What a run amounts to: beside another, and for a release."""
