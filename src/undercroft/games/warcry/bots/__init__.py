"""The machine's players. Each sees only its seat's view."""
