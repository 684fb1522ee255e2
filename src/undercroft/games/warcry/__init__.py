"""Private: Warcry, with the Catacombs dungeon rules."""
