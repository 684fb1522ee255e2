"""Private. Warcry as people meet it."""
