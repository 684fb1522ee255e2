"""Users' files: reading, writing, problems and versions."""
