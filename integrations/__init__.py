"""Clients of the public API, one for each platform that a table plays on."""
