"""What is stored of speech, and how it is configured."""
