"""Bots play a fight out, many times over. `docs/odds.md` explains how."""
