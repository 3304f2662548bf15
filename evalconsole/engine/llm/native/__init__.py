"""Models in their providers' own protocols."""
