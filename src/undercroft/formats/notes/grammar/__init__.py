"""The grammar of notes, a family to a file, and what builds each rule's meaning."""
