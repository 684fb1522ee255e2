"""The game master, at each level. Under the solo rules he has nothing to decide."""
