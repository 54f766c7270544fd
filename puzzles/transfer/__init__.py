"""Challenge files: reading and writing them, and planning an import."""
