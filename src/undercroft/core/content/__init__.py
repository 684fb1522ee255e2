"""Content as data: packs, a match's catalogue, and the vocabulary of abilities."""
