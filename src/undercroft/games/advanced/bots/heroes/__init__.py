"""The party's seats, at each level."""
