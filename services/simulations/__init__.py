"""Simulations: asked for through the API, played by workers in a child process, and opened as forks."""
