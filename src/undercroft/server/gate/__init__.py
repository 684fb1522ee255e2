"""Who may reach the server, at which address, and how much they may ask of it."""
