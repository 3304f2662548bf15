"""Text, documents and archives, whatever they mean."""
