"""Playtests begun from the browser."""
