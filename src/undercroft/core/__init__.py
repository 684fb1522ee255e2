"""Private: what every game is made of. Knows no game."""
