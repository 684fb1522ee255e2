"""Private: geometry for the games."""
