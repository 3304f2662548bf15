"""The OTLP/HTTP endpoint for traces. It speaks that protocol, errors included, so it is in no OpenAPI schema."""
