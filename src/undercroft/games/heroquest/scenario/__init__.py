"""Quest files: their schema, and reading, checking and writing them."""
