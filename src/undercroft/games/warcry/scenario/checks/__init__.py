"""The stages of the checker. Each yields problems."""
