"""Who may see and change which agent."""
