"""The schemas of the d20 forum duel: its sheet, its actions and its events."""
