"""The editor: one for every game that has a palette."""
