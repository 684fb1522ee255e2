"""Private: prose read by a word list and a Lark grammar. It knows no game and no language."""
