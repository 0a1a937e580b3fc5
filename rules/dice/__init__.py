"""Where faces come from: the table, a virtual tabletop, or a committed secret."""
