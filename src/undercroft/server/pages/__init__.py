"""The pages that are not a table, the editor or a playtest."""
