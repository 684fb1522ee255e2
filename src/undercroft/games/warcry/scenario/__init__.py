"""Battlefield files: a dungeon's map, or an open battle's."""
