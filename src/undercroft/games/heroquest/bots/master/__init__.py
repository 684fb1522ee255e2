"""The Dark Master's bot."""
