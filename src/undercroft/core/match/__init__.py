"""A game at a table, with its journal, history, orders and corrections."""
