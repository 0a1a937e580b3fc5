"""Everything that Fracas keeps in Redis."""
