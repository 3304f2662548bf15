"""What is made of finished runs and scored conversations."""
