"""The schemas of Palladium melee: its sheet and options, its actions, and their outcomes."""
