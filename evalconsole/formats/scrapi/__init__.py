"""cxas-scrapi's YAML."""
