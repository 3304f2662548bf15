"""The YAML tabs of the editors."""
