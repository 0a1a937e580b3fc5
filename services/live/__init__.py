"""Following an encounter as it is played."""
