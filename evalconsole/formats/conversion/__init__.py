"""What the readers of other tools' tests share."""
