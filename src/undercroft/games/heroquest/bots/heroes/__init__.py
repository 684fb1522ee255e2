"""The heroes' bot."""
