"""What the console does when nobody has changed a setting: no false pass, no leak, no loss and no wrong figure."""
