"""Scenario files: which monsters live in a dungeon, and its own dice tables."""
