"""Files of Google's Agent Development Kit."""
