"""Backups: everything in Redis that cannot be made again, in a file that any Redis can take."""
