"""The playtest command."""
