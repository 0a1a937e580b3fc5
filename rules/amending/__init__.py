"""Correcting the past: which actions are decided again, in what order, and with which dice."""
