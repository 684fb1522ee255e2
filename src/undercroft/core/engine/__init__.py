"""The rules' side of a game: its contract, dice, events, and playing straight through."""
